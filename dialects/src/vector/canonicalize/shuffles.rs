//! The folds and patterns of `vector.shuffle`.

use irdl_ir::prelude::*;

use super::insertion::are_one_splat;
use super::{constants, replace_by_broadcast, splat_source};
use crate::vector::{InterleaveOp, ShuffleOp};

/// How many rows each of the two vectors has.
fn row_counts(ir: &Ir, op: ShuffleOp) -> [i64; 2] {
    [op.v1_type(ir), op.v2_type(ir)].map(|ty| ty.shape(ir).first().copied().unwrap_or(1))
}

/// All rows of one vector, in their order, are that vector. A shuffle of constants is a constant.
pub fn fold_shuffle(op: ShuffleOp, ir: &Ir) -> Option<Folded> {
    let vectors = [op.v1(ir), op.v2(ir)];
    let [first_count, _] = row_counts(ir, op);
    let mask = op.mask(ir);
    let ty = op.vector_type(ir);
    for (vector, start) in vectors.into_iter().zip([0, first_count]) {
        if vector.ty(ir) == ty.into() && mask.iter().zip(0..).all(|(&row, index)| row - index == start) {
            return Some(vector.into());
        }
    }
    if vectors.iter().all(|&vector| constants::is_poison(ir, vector)) {
        return Some(constants::poison(ir));
    }
    let dense = vectors.map(|vector| constants::dense(ir, vector));
    let is_constant = |side: usize| dense[side].is_some() || constants::is_poison(ir, vectors[side]);
    if op.v1_type(ir).rank(ir) != 1 || !is_constant(0) || !is_constant(1) {
        return None;
    }
    // Any number may stand for poison.
    let filler = dense[0].or(dense[1])?.element(ir, 0);
    let element = |&row: &i64| {
        let (source, index) = if row < first_count { (dense[0], row) } else { (dense[1], row - first_count) };
        match (source, usize::try_from(index)) {
            (Some(source), Ok(index)) => source.element(ir, index),
            _ => filler,
        }
    };
    Some(constants::from_elements(ir, ty, &mask.iter().map(element).collect::<Vec<_>>()))
}

/// A shuffle that can only pick one element, of a splat or of a vector of rank 0, is a broadcast of it.
pub fn shuffle_as_broadcast(op: ShuffleOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let first = op.v1(rewriter);
    let second = op.v2(rewriter);
    if are_one_splat(rewriter, first, second) {
        let scalar = splat_source(rewriter, first)?;
        return replace_by_broadcast(rewriter, *op, scalar);
    }
    let [row] = *op.mask(rewriter) else { return None };
    if op.v1_type(rewriter).rank(rewriter) != 0 {
        return None;
    }
    replace_by_broadcast(rewriter, *op, if row == 0 { first } else { second })
}

/// A shuffle that takes the elements of two like vectors in turn is an interleave.
pub fn shuffle_as_interleave(op: ShuffleOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ty = op.vector_type(rewriter);
    if ty.rank(rewriter) != 1 || op.v1_type(rewriter) != op.v2_type(rewriter) {
        return None;
    }
    let [count, _] = row_counts(rewriter, op);
    let in_turn = (0..count).flat_map(|index| [index, count.saturating_add(index)]);
    if !op.mask(rewriter).into_iter().eq(in_turn) {
        return None;
    }
    let interleave = InterleaveOp::builder(op.v1(rewriter), op.v2(rewriter)).build_as(rewriter, ty);
    rewriter.replace_with(op, interleave);
    Some(())
}
