//! Types: the untyped handle, and what is stored behind it.

mod dialect;
mod memref;
mod shaped;
mod shaped_interface;
mod simple;

use std::num::NonZeroU32;

pub use dialect::*;
pub use memref::*;
pub use shaped::*;
pub use shaped_interface::Shaped;
pub use simple::*;

use crate::context::parameters::Parameters;
use crate::context::{Attribute, Context, StringAttr};
use crate::support::interner::id_at;
use crate::support::number::IntegerFormat;
use crate::support::{FloatKind, List};

/// An interned type. Two types of one context are equal exactly when their handles are.
///
/// ```
/// use irdl_ir::prelude::*;
///
/// let cx = Context::new();
/// let ty = Type::parse(&cx, "tensor<2x3xf32>")?;
/// assert_eq!(ty.cast(&cx), Some(RankedTensorType::new(&cx, &[2, 3], Type::F32)));
/// assert_eq!(ty.element_type_or_self(&cx).to_text(&cx), "f32");
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Type(pub(crate) NonZeroU32);

/// A [`Type`] that is known to be of some kind.
pub trait TypeView: Copy + Into<Type> {
    /// The kind in words, for error messages: "a ranked tensor".
    const DESCRIPTION: &'static str;

    /// The view, if `ty` is of this kind.
    fn from_type(ty: Type, cx: &Context) -> Option<Self>;
}

impl TypeView for Type {
    const DESCRIPTION: &'static str = "a type";

    fn from_type(ty: Type, _: &Context) -> Option<Self> {
        Some(ty)
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum TypeData {
    Index,
    None,
    Integer { width: u32, signedness: Signedness },
    Float(FloatKind),
    Complex(Type),
    Tuple(List<Type>),
    Function { inputs: List<Type>, results: List<Type> },
    Vector { shape: List<i64>, scalable: List<bool>, element: Type },
    RankedTensor { shape: List<i64>, element: Type, encoding: Option<Attribute> },
    UnrankedTensor { element: Type },
    MemRef { shape: List<i64>, element: Type, layout: Option<Attribute>, memory_space: Option<Attribute> },
    UnrankedMemRef { element: Type, memory_space: Option<Attribute> },
    Opaque { dialect: StringAttr, body: StringAttr },
    Dialect(&'static TypeDefinition, Parameters),
}

/// The widths of the signless integers that every context starts with.
const COMMON_WIDTHS: [u32; 5] = [1, 8, 16, 32, 64];
const FIRST_INTEGER: usize = 2;
const FIRST_FLOAT: usize = FIRST_INTEGER + COMMON_WIDTHS.len();

impl TypeData {
    /// The types behind the constants of [`Type`], in the order of their ids. Every context interns these first, which
    /// is why `Type::I32` needs no context.
    pub(crate) fn predefined() -> impl Iterator<Item = Self> {
        let integers = COMMON_WIDTHS.map(|width| Self::Integer { width, signedness: Signedness::Signless });
        [Self::Index, Self::None]
            .into_iter()
            .chain(integers)
            .chain(FloatKind::ALL.iter().copied().map(Self::Float))
    }

    pub(crate) fn intern(self, cx: &Context) -> Type {
        if self.alias_prefix().is_some() {
            cx.note_aliasable();
        }
        Type(cx.types.intern(self))
    }

    pub(crate) fn is_complex_element(&self) -> bool {
        matches!(self, Self::Integer { .. } | Self::Float(_))
    }

    pub(crate) fn is_vector_element(&self) -> bool {
        self.is_complex_element() || matches!(self, Self::Index | Self::Dialect(..) | Self::Opaque { .. })
    }

    pub(crate) fn is_tensor_element(&self) -> bool {
        self.is_vector_element() || matches!(self, Self::Complex(_) | Self::Vector { .. })
    }

    pub(crate) fn is_memref_element(&self) -> bool {
        self.is_tensor_element() || matches!(self, Self::MemRef { .. } | Self::UnrankedMemRef { .. })
    }

    /// What the printer calls an alias of this type, if it makes one.
    pub(crate) fn alias_prefix(&self) -> Option<&'static str> {
        match self {
            Self::Tuple(types) if types.len() > 16 => Some("!tuple"),
            Self::Dialect(definition, _) => definition.alias,
            _ => None,
        }
    }
}

impl Type {
    /// `index`
    pub const INDEX: Self = Self(id_at(0));
    /// `none`
    pub const NONE: Self = Self(id_at(1));
    /// `i1`
    pub const I1: Self = Self(id_at(FIRST_INTEGER));
    /// `i8`
    pub const I8: Self = Self(id_at(FIRST_INTEGER + 1));
    /// `i16`
    pub const I16: Self = Self(id_at(FIRST_INTEGER + 2));
    /// `i32`
    pub const I32: Self = Self(id_at(FIRST_INTEGER + 3));
    /// `i64`
    pub const I64: Self = Self(id_at(FIRST_INTEGER + 4));
    /// `f16`
    pub const F16: Self = FloatType::new(FloatKind::F16).0;
    /// `bf16`
    pub const BF16: Self = FloatType::new(FloatKind::BF16).0;
    /// `f32`
    pub const F32: Self = FloatType::new(FloatKind::F32).0;
    /// `f64`
    pub const F64: Self = FloatType::new(FloatKind::F64).0;

    #[inline]
    pub(crate) fn data(self, cx: &Context) -> &TypeData {
        cx.types.get(self.0)
    }

    /// The view `V` of this type, if it is of that kind.
    pub fn cast<V: TypeView>(self, cx: &Context) -> Option<V> {
        V::from_type(self, cx)
    }

    /// Whether this type is of the kind `V`.
    pub fn is<V: TypeView>(self, cx: &Context) -> bool {
        self.cast::<V>(cx).is_some()
    }

    /// Whether this is `index`.
    pub fn is_index(self) -> bool {
        self == Self::INDEX
    }

    /// Whether this is an integer type without a sign, such as `i32`.
    pub fn is_signless_integer(self, cx: &Context) -> bool {
        matches!(self.data(cx), TypeData::Integer { signedness: Signedness::Signless, .. })
    }

    /// Whether this is a float type.
    pub fn is_float(self, cx: &Context) -> bool {
        self.float_kind(cx).is_some()
    }

    /// The width of an integer or float type.
    pub fn bit_width(self, cx: &Context) -> Option<u32> {
        match self.data(cx) {
            TypeData::Integer { width, .. } => Some(*width),
            TypeData::Float(kind) => Some(kind.width()),
            _ => None,
        }
    }

    /// The element type of a shaped type, or any other type itself.
    pub fn element_type_or_self(self, cx: &Context) -> Self {
        match self.data(cx) {
            TypeData::Vector { element, .. }
            | TypeData::RankedTensor { element, .. }
            | TypeData::UnrankedTensor { element }
            | TypeData::MemRef { element, .. }
            | TypeData::UnrankedMemRef { element, .. } => *element,
            TypeData::Dialect(..) => shaped_interface::element_type_or_self(self, cx),
            _ => self,
        }
    }

    /// A shaped type with another element type, or `element` in place of any other type.
    pub fn with_element_type_or_self(self, cx: &Context, element: Self) -> Self {
        let data = match *self.data(cx) {
            TypeData::Vector { ref shape, ref scalable, .. } => {
                TypeData::Vector { shape: shape.clone(), scalable: scalable.clone(), element }
            }
            TypeData::RankedTensor { ref shape, encoding, .. } => {
                TypeData::RankedTensor { shape: shape.clone(), element, encoding }
            }
            TypeData::UnrankedTensor { .. } => TypeData::UnrankedTensor { element },
            TypeData::MemRef { ref shape, layout, memory_space, .. } => {
                TypeData::MemRef { shape: shape.clone(), element, layout, memory_space }
            }
            TypeData::UnrankedMemRef { memory_space, .. } => {
                TypeData::UnrankedMemRef { element, memory_space }
            }
            TypeData::Dialect(..) => return shaped_interface::with_element_type_or_self(self, cx, element),
            _ => return element,
        };
        data.intern(cx)
    }

    pub(crate) fn float_kind(self, cx: &Context) -> Option<FloatKind> {
        match self.data(cx) {
            TypeData::Float(kind) => Some(*kind),
            _ => None,
        }
    }

    /// How constants of an integer or index type are stored.
    pub(crate) fn integer_format(self, cx: &Context) -> Option<IntegerFormat> {
        match *self.data(cx) {
            TypeData::Index => Some(IntegerFormat { width: 64, is_unsigned: false }),
            TypeData::Integer { width, signedness } => {
                Some(IntegerFormat { width, is_unsigned: signedness == Signedness::Unsigned })
            }
            _ => None,
        }
    }
}
