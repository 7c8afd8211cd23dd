//! The ops that combine the elements along dimensions of one vector.

use irdl_ir::prelude::*;

use super::canonicalize::reductions;
use super::shape::{dims, vector_or_scalar};
use super::{CombiningKind, Maskable, NonZeroRankVector};
use crate::arith::{FastMath, FastMathFields};
use crate::dimensions::Dimensions;

/// Combines all elements of a vector of rank 0 or 1.
#[irdl_op(name = "vector.reduction",
    canonicalize(reductions::reduce_single_lanes),
    traits(Pure), implements(Maskable),
    require(vector.rank() <= 1, kind.applies_to(dest)), format(
    $kind "," $vector ("," $acc^)? $fastmath
    attr-dict ":" type($vector) "into" type($dest)))]
pub struct ReductionOp<Element: AnyType> {
    /// How they are combined.
    kind: Prop<CombiningKind>,
    /// The elements.
    vector: Operand<VectorOf<Element>>,
    /// A value to start from.
    acc: Option<Operand<Element>>,
    fastmath: Fields<FastMathFields>,
    /// What they come to.
    dest: Res<Element>,
}

impl Maskable for ReductionOp {
    fn expected_mask_type(self, ir: &Ir) -> Option<VectorType> {
        Some(self.vector_type(ir).with_element_type(ir, Type::I1))
    }
}

/// Combines the elements along some dimensions of a vector, and keeps the others.
#[irdl_op(name = "vector.multi_reduction",
    canonicalize(reductions::reduce_single_lanes),
    traits(Pure), implements(Maskable),
    require(dimensions(reduction_dims, source.rank()), dest == reduction(source.without(reduction_dims))), format(
    $kind "," $source "," $acc attr-dict $reduction_dims ":" type($source) "to" type($dest)))]
pub struct MultiDimReductionOp<T: AnyType> {
    /// How they are combined.
    kind: Prop<CombiningKind>,
    /// The elements.
    source: Operand<NonZeroRankVector>,
    /// The values to start from.
    acc: Operand<T>,
    /// The dimensions that go away.
    reduction_dims: Prop<DenseArray<i64>>,
    /// What they come to: a scalar, if no dimension is left.
    dest: Res<T>,
}

/// What a reduction gives for the dimensions that are `left`: a scalar, if there is none.
fn reduction(cx: &Context, left: VectorType) -> Type {
    vector_or_scalar(cx, &dims(cx, left), left.element_type(cx))
}

impl Maskable for MultiDimReductionOp {
    fn expected_mask_type(self, ir: &Ir) -> Option<VectorType> {
        Some(self.source_type(ir).with_element_type(ir, Type::I1))
    }
}

/// Gives the running combination of the elements along one dimension.
#[irdl_op(name = "vector.scan", traits(Pure),
    require(
        reduction_dim >= 0,
        reduction_dim < source.rank(),
        initial_value == source.without([reduction_dim]),
        kind.applies_to(source.element_type()),
    ), format(
    $kind "," $source "," $initial_value attr-dict ":" type($source) "," type($initial_value)))]
pub struct ScanOp<T: NonZeroRankVector, Row: AnyVector> {
    /// How they are combined.
    kind: Prop<CombiningKind>,
    /// The elements.
    source: Operand<T>,
    /// What an exclusive scan starts with. It lacks the scanned dimension.
    initial_value: Operand<Row>,
    /// The dimension that is scanned.
    reduction_dim: Prop<i64>,
    /// Whether each step takes in its own element, and not only the earlier ones.
    inclusive: Prop<bool>,
    /// The value at each step.
    #[irdl(printed = "dest")]
    dest: Res<T>,
    /// The value at the last step.
    #[irdl(printed = "accumulated_value")]
    accumulated_value: Res<Row>,
}
