//! Vectors and tensors, and what all shaped types have in common.

use super::{TypeData, TypeView, shaped_interface};
use crate::context::view::{project, type_view, view, widen};
use crate::context::{Attribute, BaseMemRefType, Context, MemRefType, Type, UnrankedMemRefType};

/// A size, stride or offset that is known only at run time, written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// Whether two shapes have one rank, and agree wherever both are static.
pub fn shapes_compatible(left: &[i64], right: &[i64]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(&left, &right)| sizes_compatible(left, right))
}

/// Whether two sizes, strides or offsets can be equal at run time.
pub fn sizes_compatible(left: i64, right: i64) -> bool {
    left == right || left == DYNAMIC || right == DYNAMIC
}

view! {
    /// A vector, tensor or memref, or a dialect's type that implements [`Shaped`](crate::Shaped).
    ShapedType, Type
}

impl TypeView for ShapedType {
    const DESCRIPTION: &'static str = "a shaped type";

    #[inline]
    fn from_type(ty: Type, cx: &Context) -> Option<Self> {
        match ty.data(cx) {
            TypeData::Vector { .. }
            | TypeData::RankedTensor { .. }
            | TypeData::UnrankedTensor { .. }
            | TypeData::MemRef { .. }
            | TypeData::UnrankedMemRef { .. } => Some(Self(ty)),
            TypeData::Dialect(..) if shaped_interface::is_shaped(ty, cx) => Some(Self(ty)),
            _ => None,
        }
    }
}

type_view! {
    /// A ranked or unranked tensor.
    TensorType, "a tensor", TypeData::RankedTensor { .. } | TypeData::UnrankedTensor { .. }
}

type_view! {
    /// `tensor<4x?xf32>`, perhaps with an encoding.
    RankedTensorType, "a ranked tensor", TypeData::RankedTensor { .. }
}

type_view! {
    /// `tensor<*xf32>`.
    UnrankedTensorType, "an unranked tensor", TypeData::UnrankedTensor { .. }
}

type_view! {
    /// `vector<4x[8]xf32>`.
    VectorType, "a vector", TypeData::Vector { .. }
}

widen!(RankedTensorType, UnrankedTensorType => TensorType);
widen!(VectorType, TensorType, RankedTensorType, UnrankedTensorType => ShapedType);
widen!(BaseMemRefType, MemRefType, UnrankedMemRefType => ShapedType);

fn shape_of(ty: Type, cx: &Context) -> Option<&[i64]> {
    match ty.data(cx) {
        TypeData::Vector { shape, .. }
        | TypeData::RankedTensor { shape, .. }
        | TypeData::MemRef { shape, .. } => Some(shape),
        TypeData::Dialect(..) => shaped_interface::shape(ty, cx),
        _ => None,
    }
}

macro_rules! shaped_methods {
    ($($view:ty),*) => {$(
        impl $view {
            /// The type of the elements.
            pub fn element_type(self, cx: &Context) -> Type {
                self.0.element_type_or_self(cx)
            }

            /// The same type with other elements.
            pub fn with_element_type(self, cx: &Context, element: impl Into<Type>) -> Self {
                Self(self.0.with_element_type_or_self(cx, element.into()))
            }

            /// Whether the rank and all sizes are known.
            pub fn has_static_shape(self, cx: &Context) -> bool {
                shape_of(self.0, cx).is_some_and(|shape| !shape.contains(&DYNAMIC))
            }

            /// How many sizes are written `?`.
            pub fn dynamic_dim_count(self, cx: &Context) -> usize {
                shape_of(self.0, cx).unwrap_or_default().iter().filter(|&&size| size == DYNAMIC).count()
            }

            /// The number of elements, if the shape is static and the number fits.
            pub fn element_count(self, cx: &Context) -> Option<u64> {
                element_count(shape_of(self.0, cx)?)
            }
        }
    )*};
}

macro_rules! ranked_methods {
    ($($view:ty),*) => {$(
        impl $view {
            /// The size of each dimension, or [`DYNAMIC`].
            pub fn shape(self, cx: &Context) -> &[i64] {
                shape_of(self.0, cx).unwrap_or_default()
            }

            /// The number of dimensions.
            pub fn rank(self, cx: &Context) -> usize {
                self.shape(cx).len()
            }
        }
    )*};
}

macro_rules! maybe_ranked_methods {
    ($($view:ty),*) => {$(
        impl $view {
            /// The size of each dimension, or [`DYNAMIC`], if the type is ranked.
            pub fn shape(self, cx: &Context) -> Option<&[i64]> {
                shape_of(self.0, cx)
            }

            /// The number of dimensions, if the type is ranked.
            pub fn rank(self, cx: &Context) -> Option<usize> {
                self.shape(cx).map(<[i64]>::len)
            }
        }
    )*};
}

shaped_methods!(ShapedType, VectorType, TensorType, RankedTensorType, UnrankedTensorType);
shaped_methods!(BaseMemRefType, MemRefType, UnrankedMemRefType);
ranked_methods!(VectorType, RankedTensorType, MemRefType);
maybe_ranked_methods!(ShapedType, TensorType, BaseMemRefType);

fn element_count(shape: &[i64]) -> Option<u64> {
    // A zero wins over an overflow among the sizes before it.
    let first = u64::from(!shape.contains(&0));
    shape.iter().try_fold(first, |count, &size| count.checked_mul(u64::try_from(size).ok()?))
}

impl VectorType {
    /// A vector of fixed size.
    pub fn new(cx: &Context, shape: &[i64], element: impl Into<Type>) -> Self {
        Self::with_scalable(cx, shape, &[], element)
    }

    /// A vector whose marked dimensions are multiplied by the hardware's scale. Missing marks are `false`.
    pub fn with_scalable(cx: &Context, shape: &[i64], scalable: &[bool], element: impl Into<Type>) -> Self {
        let scalable = (0..shape.len()).map(|dim| scalable.get(dim) == Some(&true)).collect();
        Self(TypeData::Vector { shape: shape.into(), scalable, element: element.into() }.intern(cx))
    }

    /// For each dimension, whether it is scalable.
    pub fn scalable_dims(self, cx: &Context) -> &[bool] {
        project!(self, cx, TypeData::Vector { scalable, .. } => scalable)
    }

    /// Whether any dimension is scalable.
    pub fn is_scalable(self, cx: &Context) -> bool {
        self.scalable_dims(cx).contains(&true)
    }

    /// How many dimensions are scalable.
    pub fn scalable_dim_count(self, cx: &Context) -> usize {
        self.scalable_dims(cx).iter().filter(|&&is_scalable| is_scalable).count()
    }
}

impl RankedTensorType {
    /// A tensor without an encoding.
    pub fn new(cx: &Context, shape: &[i64], element: impl Into<Type>) -> Self {
        Self::with_encoding(cx, shape, element, None)
    }

    /// A tensor that may have an encoding.
    pub fn with_encoding(
        cx: &Context,
        shape: &[i64],
        element: impl Into<Type>,
        encoding: Option<Attribute>,
    ) -> Self {
        Self(TypeData::RankedTensor { shape: shape.into(), element: element.into(), encoding }.intern(cx))
    }

    /// The attribute after the element type.
    pub fn encoding(self, cx: &Context) -> Option<Attribute> {
        project!(self, cx, TypeData::RankedTensor { encoding, .. } => *encoding)
    }

    /// The same tensor with another shape.
    pub fn with_shape(self, cx: &Context, shape: &[i64]) -> Self {
        Self::with_encoding(cx, shape, self.element_type(cx), self.encoding(cx))
    }
}

impl UnrankedTensorType {
    /// A tensor of unknown rank.
    pub fn new(cx: &Context, element: impl Into<Type>) -> Self {
        Self(TypeData::UnrankedTensor { element: element.into() }.intern(cx))
    }
}
