//! A vector's shape as one list of dimensions, each with its size and whether it scales.

use std::fmt;

use irdl_ir::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Dim {
    pub size: i64,
    /// Whether the size is multiplied by `vscale` at run time.
    pub is_scalable: bool,
}

impl Dim {
    pub const fn fixed(size: i64) -> Self {
        Self { size, is_scalable: false }
    }
}

impl fmt::Display for Dim {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_scalable {
            write!(formatter, "[{}]", self.size)
        } else {
            write!(formatter, "{}", self.size)
        }
    }
}

/// The dimensions of a vector. Any other type has none.
pub(super) fn dims(cx: &Context, ty: impl Into<Type>) -> List<Dim> {
    let Some(vector) = ty.into().cast::<VectorType>(cx) else { return List::new() };
    let pairs = vector.shape(cx).iter().zip(vector.scalable_dims(cx));
    pairs.map(|(&size, &is_scalable)| Dim { size, is_scalable }).collect()
}

pub(super) fn vector_of(cx: &Context, dims: &[Dim], element: Type) -> VectorType {
    let (shape, scalable): (List<i64>, List<bool>) =
        dims.iter().map(|dim| (dim.size, dim.is_scalable)).unzip();
    VectorType::with_scalable(cx, &shape, &scalable, element)
}

/// As [`vector_of`], but the element itself where there is no dimension.
pub(super) fn vector_or_scalar(cx: &Context, dims: &[Dim], element: Type) -> Type {
    if dims.is_empty() { element } else { vector_of(cx, dims, element).into() }
}

/// The type of a vector's elements. Any other type is its own.
pub(super) fn scalar_type(cx: &Context, ty: Type) -> Type {
    ty.cast::<VectorType>(cx).map_or(ty, |vector| vector.element_type(cx))
}

/// How many bits a scalar takes, counting `index` as 64. It is unknown for the types of other dialects.
pub(super) fn scalar_bits(cx: &Context, ty: Type) -> Option<u128> {
    match ty.cast::<ComplexType>(cx) {
        Some(complex) => Some(2 * scalar_bits(cx, complex.element_type(cx))?),
        None if ty.is_index() => Some(64),
        None => ty.bit_width(cx).map(u128::from),
    }
}

/// How many bits lie along the last dimension of a vector, or in a scalar.
pub(super) fn row_bits(cx: &Context, ty: Type) -> Option<u128> {
    let Some(vector) = ty.cast::<VectorType>(cx) else { return scalar_bits(cx, ty) };
    let length = vector.shape(cx).last().map_or(1, |size| size.unsigned_abs());
    Some(u128::from(length) * scalar_bits(cx, vector.element_type(cx))?)
}

/// Checks a type that the op's other fields decide. `role` names its field, such as "a result".
pub(super) fn verify_type(
    cx: &Context,
    role: &str,
    actual: impl Into<Type>,
    expected: impl Into<Type>,
) -> Verified {
    let actual = actual.into();
    let expected = expected.into();
    ensure!(
        actual == expected,
        "must have {role} of type {}, but has {}",
        expected.display(cx),
        actual.display(cx)
    );
    Ok(())
}
