//! The interface that makes a dialect's type a [`ShapedType`](super::ShapedType).
//!
//! The builtin shaped types do not go through it. Each function here is reached only for a dialect's type, so they pay
//! nothing for it.

use irdl_macros::irdl_interface;

use crate::context::{Context, DenseArrayAttr, Type};
use crate::support::List;

/// A dialect's type that has a shape and an element type, as a tensor has. It is then a
/// [`ShapedType`](crate::ShapedType), and constraints such as `ShapedOf<C>`, `Rank<N>` and `ElementOf<T>` apply to it.
#[irdl_interface(on = Type)]
pub trait Shaped {
    /// The type of the elements.
    fn element_type(self, cx: &Context) -> Type;

    /// The size of each dimension, or [`DYNAMIC`](crate::DYNAMIC), if the type is ranked.
    fn shape(self, cx: &Context) -> Option<List<i64>>;

    /// The same type with other elements.
    fn with_element_type(self, cx: &Context, element: Type) -> Type;
}

#[cold]
pub(super) fn is_shaped(ty: Type, cx: &Context) -> bool {
    ty.is::<AnyShaped>(cx)
}

#[cold]
pub(super) fn element_type_or_self(ty: Type, cx: &Context) -> Type {
    ty.cast::<AnyShaped>(cx).map_or(ty, |shaped| shaped.element_type(cx))
}

#[cold]
pub(super) fn with_element_type_or_self(ty: Type, cx: &Context, element: Type) -> Type {
    ty.cast::<AnyShaped>(cx).map_or(element, |shaped| shaped.with_element_type(cx, element))
}

/// The sizes are interned, so that they can be borrowed as those of a builtin type are.
#[cold]
pub(super) fn shape(ty: Type, cx: &Context) -> Option<&[i64]> {
    let sizes = ty.cast::<AnyShaped>(cx)?.shape(cx)?;
    DenseArrayAttr::from_integers(cx, Type::I64, &sizes).integers(cx)
}
