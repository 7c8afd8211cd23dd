//! The ops that reorder the elements of vectors.

use irdl_ir::prelude::*;

use super::canonicalize::{masks, reshapes, shuffles};
use super::{Doubled, FixedVector, NonZeroRankVector, POISON_INDEX};
use crate::dimensions::Dimensions;

/// Picks rows from two vectors that are laid end to end along their first dimension.
#[irdl_op(name = "vector.shuffle",
    fold = shuffles::fold_shuffle, canonicalize(shuffles::shuffle_as_broadcast, shuffles::shuffle_as_interleave),
    traits(Pure), infer_result_types, format(
    $v1 "," $v2 $mask attr-dict ":" type($v1) "," type($v2)))]
pub struct ShuffleOp<Element: AnyType, N: AnyCount> {
    /// The first rows. A 0-D vector counts as one row.
    v1: Operand<And<ShapedOf<Element, FixedVector>, Rank<N>>>,
    /// The rows after those.
    v2: Operand<And<ShapedOf<Element, FixedVector>, Rank<N>>>,
    /// The index of each row of the result, or [`POISON_INDEX`].
    mask: Prop<DenseArray<i64>>,
    /// The picked rows.
    vector: Res<NonZeroRankVector>,
}

impl ShuffleOp {
    fn infer_result_types(self, ir: &Ir) -> Result<List<Type>, Diagnostic> {
        let first = self.v1_type(ir);
        let second = self.v2_type(ir);
        let mask = self.mask(ir);
        let split = |vector: VectorType| vector.shape(ir).split_first().unwrap_or((&1, &[]));
        let (&first_count, row) = split(first);
        let (&second_count, second_row) = split(second);
        ensure!(row == second_row, "needs vectors that differ only in their first dimension");
        ensure!(!mask.is_empty(), "needs at least one index in its mask");
        let count = first_count.saturating_add(second_count);
        for &index in &mask {
            ensure!(
                index == POISON_INDEX || (0..count).contains(&index),
                "has the index {index} in its mask, but only {count} rows to pick from"
            );
        }
        let shape = [&[mask.len() as i64], row].concat();
        Ok([VectorType::new(ir, &shape, first.element_type(ir)).into()].into())
    }
}

/// Alternates the elements of two vectors along their last dimension.
#[irdl_op(name = "vector.interleave", traits(Pure), format(
    $lhs "," $rhs attr-dict ":" type($lhs) "->" type($result)))]
pub struct InterleaveOp<Half: AnyVector> {
    /// The elements that go to even indices.
    lhs: Operand<Half>,
    /// The elements that go to odd indices.
    rhs: Operand<Half>,
    /// All of them.
    result: Res<Doubled<Half>>,
}

/// Parts the elements at even and at odd indices of a vector's last dimension.
#[irdl_op(name = "vector.deinterleave", traits(Pure), format(
    $source attr-dict ":" type($source) "->" type($res1)))]
pub struct DeinterleaveOp<Half: NonZeroRankVector> {
    /// The vector.
    source: Operand<Doubled<Half>>,
    /// The elements at even indices.
    #[irdl(printed = "res1")]
    res1: Res<Half>,
    /// The elements at odd indices.
    #[irdl(printed = "res2")]
    res2: Res<Half>,
}

/// Reorders the dimensions of a vector.
#[irdl_op(name = "vector.transpose",
    fold = reshapes::fold_transpose,
    canonicalize(masks::transpose_mask, reshapes::transpose_as_shape_cast, reshapes::compose_transposes,
        reshapes::transpose_elements, reshapes::transpose_as_broadcast),
    traits(Pure),
    require(permutation(permutation, vector.rank()), result == vector.permuted_by(permutation)), format(
    $vector "," $permutation attr-dict ":" type($vector) "to" type($result)))]
pub struct TransposeOp {
    /// The vector.
    vector: Operand<AnyVector>,
    /// For each dimension of the result, the one of `vector` that it is.
    permutation: Prop<DenseArray<i64>>,
    /// The reordered vector.
    result: Res<AnyVector>,
}
