//! The constraints that several of the dialect's ops share.

use std::marker::PhantomData;

use irdl_ir::prelude::*;

use super::shape::{Dim, dims, vector_of};

macro_rules! predicates {
    ($($(#[$documentation:meta])* $name:ident: $subject:ty, $expected:literal,
        |$value:ident, $cx:ident| $holds:expr;)*) => {$(
        $(#[$documentation])*
        pub struct $name;

        impl Constraint for $name {
            type Subject = $subject;

            fn verify($value: $subject, $cx: &Bindings<'_>) -> bool {
                $holds
            }

            fn describe(_: &Bindings<'_>) -> String {
                $expected.into()
            }
        }
    )*};
}

predicates! {
    /// A vector with at least one dimension.
    NonZeroRankVector: VectorType, "a vector of rank 1 or more", |vector, cx| vector.rank(cx) > 0;
    /// A vector with one dimension.
    RowVector: VectorType, "a vector of rank 1", |vector, cx| vector.rank(cx) == 1;
    /// A vector with no scalable dimension.
    FixedVector: VectorType, "a vector with no scalable dimension", |vector, cx| !vector.is_scalable(cx);
    /// A vector whose one dimension is scalable.
    ScalableRowVector: VectorType, "a scalable vector of rank 1",
        |vector, cx| vector.scalable_dims(cx) == [true];
    /// A memref or a tensor, of known rank.
    RankedMemRefOrTensor: ShapedType, "a ranked memref or tensor",
        |ty, cx| ty.is::<MemRefType>(cx) || ty.is::<RankedTensorType>(cx);
}

/// A vector of `i1` with at least one dimension.
pub type MaskVector = ShapedOf<I1, NonZeroRankVector>;

/// The vector `Half` with a last dimension that is twice as long. That of a 0-D vector counts as 1.
pub struct Doubled<Half>(PhantomData<Half>);

impl<Half: Constraint> Constraint for Doubled<Half> {
    type Subject = VectorType;
    const INFERS: Inference = Half::INFERS;

    fn verify(vector: VectorType, bindings: &Bindings<'_>) -> bool {
        bindings.is_inferred::<Self>(vector)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        bindings.describe_inferred::<Self, Half>("twice as long in its last dimension as")
    }

    fn infer(bindings: &Bindings<'_>) -> Option<VectorType> {
        let half = bindings.infer::<Half, VectorType>()?;
        let mut dims = dims(bindings, half);
        let last = dims.pop().unwrap_or(Dim::fixed(1));
        dims.push(Dim { size: last.size.checked_mul(2)?, ..last });
        Some(vector_of(bindings, &dims, half.element_type(bindings)))
    }
}

/// A vector with the dimensions of the vector `Left`, and then those of `Right`, which may be a scalar.
pub struct OuterProductOf<Left, Right>(PhantomData<(Left, Right)>);

impl<Left: Constraint, Right: Constraint> Constraint for OuterProductOf<Left, Right> {
    type Subject = VectorType;
    const INFERS: Inference = Left::INFERS.and(Right::INFERS);

    fn verify(vector: VectorType, bindings: &Bindings<'_>) -> bool {
        bindings.is_inferred::<Self>(vector)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        let right = Right::describe(bindings);
        bindings.describe_inferred::<Self, Left>("the outer product of") + " and " + &right
    }

    fn infer(bindings: &Bindings<'_>) -> Option<VectorType> {
        let left = bindings.infer::<Left, VectorType>()?;
        let mut all = dims(bindings, left);
        all.extend(dims(bindings, bindings.infer::<Right, Type>()?));
        Some(vector_of(bindings, &all, left.element_type(bindings)))
    }
}
