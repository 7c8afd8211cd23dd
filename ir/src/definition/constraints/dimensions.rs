//! Constraints on the sizes and the layout of shaped types.

use std::marker::PhantomData;

use super::{Bindings, Constraint, Variables};
use crate::context::{MemRefType, ShapedType, VectorType};

/// A shaped type of static shape whose number of elements satisfies `N`.
pub struct ElementCount<N>(PhantomData<N>);

fn element_count(ty: ShapedType, bindings: &Bindings<'_>) -> Option<usize> {
    ty.element_count(bindings)?.try_into().ok()
}

impl<N: Constraint<Subject = usize>> Constraint for ElementCount<N> {
    type Subject = ShapedType;
    const BINDS: Variables = N::BINDS;

    fn verify(ty: ShapedType, bindings: &Bindings<'_>) -> bool {
        element_count(ty, bindings).is_some_and(|count| N::verify(count, bindings))
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("of {} elements", bindings.describe_part::<N>())
    }

    fn bind(ty: ShapedType, bindings: &mut Bindings<'_>) {
        if let Some(count) = element_count(ty, bindings) {
            N::bind(count, bindings);
        }
    }
}

/// A shaped type whose dimension at `Position` is static and satisfies `N`: `DimensionSize<0, 4>`.
pub struct DimensionSize<Position, N>(PhantomData<(Position, N)>);

impl<Position, N> Constraint for DimensionSize<Position, N>
where
    Position: Constraint<Subject = usize>,
    N: Constraint<Subject = usize>,
{
    type Subject = ShapedType;

    fn verify(ty: ShapedType, bindings: &Bindings<'_>) -> bool {
        let size = Position::infer(bindings).and_then(|position| ty.shape(bindings)?.get(position).copied());
        size.and_then(|size| size.try_into().ok()).is_some_and(|size| N::verify(size, bindings))
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("of size {} in dimension {}", bindings.describe_part::<N>(), Position::describe(bindings))
    }
}

/// A vector with a scalable dimension.
pub struct ScalableVector;

impl Constraint for ScalableVector {
    type Subject = VectorType;

    fn verify(ty: VectorType, bindings: &Bindings<'_>) -> bool {
        ty.is_scalable(bindings)
    }

    fn describe(_: &Bindings<'_>) -> String {
        "a scalable vector".into()
    }
}

/// A ranked memref whose layout is a list of strides and an offset.
pub struct StridedMemRef;

impl Constraint for StridedMemRef {
    type Subject = MemRefType;

    fn verify(ty: MemRefType, bindings: &Bindings<'_>) -> bool {
        ty.strides_and_offset(bindings).is_some()
    }

    fn describe(_: &Bindings<'_>) -> String {
        "a strided memref".into()
    }
}
