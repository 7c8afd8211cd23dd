//! Attributes: the untyped handle, and what is stored behind it.

mod aggregate;
mod blob;
mod dense;
mod dialect;
mod elements;
mod location;
mod resource;
mod scalar;

use std::num::NonZeroU32;

pub use aggregate::*;
pub(crate) use blob::Blob;
pub use dense::*;
pub use dialect::*;
pub use elements::*;
pub use location::*;
pub use resource::*;
pub use scalar::*;
use smallvec::SmallVec;

use crate::context::parameters::Parameters;
use crate::context::view::{view, widen};
use crate::context::{AffineConstraint, AffineExpr, Context, ShapedType, Type};
use crate::support::List;
use crate::support::interner::id_at;
use crate::support::number::Integer;

/// An interned constant. Two attributes of one context are equal exactly when their handles are.
///
/// ```
/// use irdl_ir::prelude::*;
///
/// let cx = Context::new();
/// let attribute = Attribute::parse(&cx, "7 : i32")?;
/// assert_eq!(attribute.cast(&cx), Some(IntegerAttr::new(&cx, Type::I32, 7)));
/// assert!(!attribute.is::<StringAttr>(&cx));
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Attribute(pub(crate) NonZeroU32);

/// An [`Attribute`] that is known to be of some kind, or the enum that it holds.
pub trait AttributeView: Copy {
    /// The kind in words, for error messages: "an affine map".
    const DESCRIPTION: &'static str;

    /// The view, if `attribute` is of this kind.
    fn from_attribute(attribute: Attribute, cx: &Context) -> Option<Self>;
}

impl AttributeView for Attribute {
    const DESCRIPTION: &'static str = "an attribute";

    fn from_attribute(attribute: Attribute, _: &Context) -> Option<Self> {
        Some(attribute)
    }
}

/// A plain `u128` would align every attribute to 16 bytes, and so make each larger.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed(8))]
pub(crate) struct FloatBits(pub u128);

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum AttributeData {
    Unit,
    Integer { ty: Type, value: Integer },
    Float { ty: Type, bits: FloatBits },
    String { ty: Type, bytes: SmallVec<[u8; 32]> },
    Type(Type),
    Array(List<Attribute>),
    Dictionary(List<(StringAttr, Attribute)>),
    SymbolRef { root: StringAttr, nested: List<StringAttr> },
    DenseArray { element: Type, values: ArrayValues },
    DenseElements { ty: ShapedType, is_splat: bool, values: DenseValues },
    SparseElements { ty: ShapedType, indices: DenseElementsAttr, values: DenseElementsAttr },
    DenseResource { ty: ShapedType, resource: ResourceId },
    StridedLayout { strides: List<i64>, offset: i64 },
    AffineMap { dim_count: usize, symbol_count: usize, results: List<AffineExpr> },
    IntegerSet { dim_count: usize, symbol_count: usize, constraints: Vec<AffineConstraint> },
    Distinct { id: u64, referenced: Attribute },
    Location(LocationKind),
    Opaque { dialect: StringAttr, body: StringAttr, ty: Type },
    Dialect(&'static AttributeDefinition, Parameters),
}

impl AttributeData {
    /// The attributes that have constants, in the order of their ids.
    pub(crate) fn predefined() -> [Self; 5] {
        [
            Self::Unit,
            Self::Integer { ty: Type::I1, value: Integer::Small(0) },
            Self::Integer { ty: Type::I1, value: Integer::Small(-1) },
            Self::Dictionary(List::new()),
            Self::Location(LocationKind::Unknown),
        ]
    }

    pub(crate) fn intern(self, cx: &Context) -> Attribute {
        if self.alias_prefix().is_some() {
            cx.note_aliasable();
        }
        Attribute(cx.attributes.intern(self))
    }

    /// Whether a memref may have this as its memory space.
    pub(crate) fn is_memory_space(&self) -> bool {
        matches!(
            self,
            Self::Integer { .. }
                | Self::String { .. }
                | Self::Dictionary(_)
                | Self::Dialect(..)
                | Self::Opaque { .. }
        )
    }

    /// What the printer calls an alias of this attribute, if it makes one.
    pub(crate) fn alias_prefix(&self) -> Option<&'static str> {
        match self {
            Self::AffineMap { .. } => Some("#map"),
            Self::IntegerSet { .. } => Some("#set"),
            Self::Location(_) => Some("#loc"),
            Self::Dialect(definition, _) => definition.alias,
            Self::Distinct { referenced, .. } if *referenced != Attribute::UNIT => Some("#distinct"),
            _ => None,
        }
    }
}

impl DictionaryAttr {
    /// `{}`
    pub const EMPTY: Self = Self(Attribute(id_at(3)));
}

impl LocationAttr {
    /// `loc(unknown)`
    pub const UNKNOWN: Self = Self(Attribute(id_at(4)));
}

impl Attribute {
    /// `unit`
    pub const UNIT: Self = Self(id_at(0));
    /// `false`, of type `i1`.
    pub const FALSE: Self = Self(id_at(1));
    /// `true`, of type `i1`.
    pub const TRUE: Self = Self(id_at(2));

    /// `true` or `false`.
    pub const fn from_bool(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    /// The value, if this is `true` or `false`.
    pub fn as_bool(self) -> Option<bool> {
        match self {
            Self::TRUE => Some(true),
            Self::FALSE => Some(false),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn data(self, cx: &Context) -> &AttributeData {
        cx.attributes.get(self.0)
    }

    /// The view `V` of this attribute, if it is of that kind.
    pub fn cast<V: AttributeView>(self, cx: &Context) -> Option<V> {
        V::from_attribute(self, cx)
    }

    /// Whether this attribute is of the kind `V`.
    pub fn is<V: AttributeView>(self, cx: &Context) -> bool {
        self.cast::<V>(cx).is_some()
    }

    #[inline]
    pub(crate) fn value_type(self, cx: &Context) -> Option<Type> {
        match self.data(cx) {
            AttributeData::Integer { ty, .. }
            | AttributeData::Float { ty, .. }
            | AttributeData::String { ty, .. }
            | AttributeData::Opaque { ty, .. } => Some(*ty),
            AttributeData::DenseElements { ty, .. }
            | AttributeData::SparseElements { ty, .. }
            | AttributeData::DenseResource { ty, .. } => Some(ty.0),
            AttributeData::Dialect(definition, _) => Some(definition.ty?(self, cx)),
            _ => None,
        }
    }
}

view! {
    /// An attribute that has a type: a number, string, elements, or a dialect's typed attribute.
    TypedAttr, Attribute
}

widen!(IntegerAttr, FloatAttr, StringAttr, OpaqueAttr, ElementsAttr => TypedAttr);
widen!(DenseElementsAttr, SparseElementsAttr, DenseResourceAttr => TypedAttr);

impl AttributeView for TypedAttr {
    const DESCRIPTION: &'static str = "a typed attribute";

    #[inline]
    fn from_attribute(attribute: Attribute, cx: &Context) -> Option<Self> {
        attribute.value_type(cx).map(|_| Self(attribute))
    }
}

impl TypedAttr {
    /// The type; `none` for a string that states no type.
    pub fn ty(self, cx: &Context) -> Type {
        self.value_type(cx).unwrap_or(Type::NONE)
    }
}
