//! The folds and patterns of `affine.delinearize_index` and `affine.linearize_index`.

use irdl_ir::prelude::*;

use super::indices::folded;
use crate::affine::{DelinearizeIndexOp, LinearizeIndexOp};
use crate::arith::ConstantOp;
use crate::mixed::Mixed;
use crate::support::retained;

/// The size of each of `rank` dimensions. The outermost may have none.
pub(super) fn padded(basis: &[Mixed], rank: usize) -> List<Option<Mixed>> {
    std::iter::repeat_n(None, rank - basis.len()).chain(basis.iter().copied().map(Some)).collect()
}

/// The sizes that strides are made of: all but the outermost.
pub(super) fn inner_sizes(basis: &[Mixed], rank: usize) -> List<Mixed> {
    padded(basis, rank).into_iter().skip(1).flatten().collect()
}

/// A grid of one dimension gives the number itself. Constants are divided by each size, from the innermost.
pub fn fold_delinearize(op: DelinearizeIndexOp, ir: &Ir) -> Option<List<Folded>> {
    let rank = op.result_count(ir);
    if rank <= 1 {
        return (rank == 1).then(|| [op.linear_index(ir).into()].into());
    }
    let mut rest = op.linear_index(ir).constant_integer(ir)?;
    let mut indices = List::new();
    for size in inner_sizes(&op.basis(ir), rank).into_iter().rev() {
        let size = size.constant(ir).filter(|&size| size > 0)?;
        indices.push(rest.rem_euclid(size));
        rest = rest.div_euclid(size);
    }
    indices.push(rest);
    Some(indices.into_iter().rev().map(|index| folded(ir, index.into())).collect())
}

/// No index gives 0, and one gives itself. All results of an `affine.delinearize_index` with the same strides give the
/// number that was split. Constants are multiplied out.
pub fn fold_linearize(op: LinearizeIndexOp, ir: &Ir) -> Option<Folded> {
    let indices = op.multi_index(ir);
    let (first, rest) = match *indices {
        [] => return Some(folded(ir, 0.into())),
        [only] => return Some(only.into()),
        [first, ref rest @ ..] => (first, rest),
    };
    let sizes = inner_sizes(&op.basis(ir), indices.len());
    if let Some(split) = first.defined_by::<DelinearizeIndexOp>(ir)
        && split.result_values(ir).eq(indices.iter().copied())
        && inner_sizes(&split.basis(ir), indices.len()) == sizes
    {
        return Some(split.linear_index(ir).into());
    }
    let number = rest.iter().zip(sizes).try_fold(first.constant_integer(ir)?, |outer, (index, size)| {
        outer.checked_mul(size.constant(ir)?)?.checked_add(index.constant_integer(ir)?)
    })?;
    Some(folded(ir, number.into()))
}

/// Undoes a disjoint `affine.linearize_index`, writes constant sizes in the op, and drops the sizes of 1.
pub fn simplify_delinearize(op: DelinearizeIndexOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let rank = op.result_count(rewriter);
    let old = op.basis(rewriter);
    if let Some(joined) = op.linear_index(rewriter).defined_by::<LinearizeIndexOp>(rewriter)
        && joined.disjoint(rewriter)
        && joined.multi_index_uses(rewriter).len() == rank
        && inner_sizes(&joined.basis(rewriter), rank) == inner_sizes(&old, rank)
    {
        rewriter.replace_op(op, &joined.multi_index(rewriter));
        return Some(());
    }
    let sizes = padded(&Mixed::with_constants(rewriter, &old, i64::is_positive), rank);
    let is_unit: List<bool> = sizes.iter().map(|&size| size == Some(Mixed::Static(1))).collect();
    let sizes = retained(sizes, &is_unit);
    let basis: List<Mixed> = sizes.iter().copied().flatten().collect();
    if basis == old {
        return None;
    }

    let types = vec![Type::INDEX; sizes.len()];
    let new = DelinearizeIndexOp::mixed_builder(op.linear_index(rewriter), &basis).build_as(rewriter, &types);
    let mut kept = new.multi_index(rewriter).into_iter();
    let zero = ConstantOp::index(rewriter, 0);
    let results: List<Value> =
        is_unit.iter().filter_map(|&is_unit| if is_unit { Some(zero) } else { kept.next() }).collect();
    rewriter.replace_op(op, &results);
    Some(())
}

/// Writes constant sizes in the op, and drops each index that is 0 and is outermost or has a size of 1.
pub fn simplify_linearize(op: LinearizeIndexOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let indices = op.multi_index(rewriter);
    let old = op.basis(rewriter);
    let sizes = padded(&Mixed::with_constants(rewriter, &old, i64::is_positive), indices.len());
    let is_dropped = |position: usize| {
        let is_zero = indices[position].constant_integer(rewriter) == Some(0);
        let is_unit = sizes[position] == Some(Mixed::Static(1));
        (is_zero && (is_unit || position == 0)) || (is_unit && op.disjoint(rewriter))
    };
    let is_dropped: List<bool> = (0..indices.len()).map(is_dropped).collect();
    let basis: List<Mixed> = retained(sizes, &is_dropped).into_iter().flatten().collect();
    if basis == old && !is_dropped.contains(&true) {
        return None;
    }
    op.set_multi_index(rewriter, &retained(indices, &is_dropped));
    op.set_basis(rewriter, &basis);
    Some(())
}
