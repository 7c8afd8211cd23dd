//! The folds and patterns of `vector.shape_cast`, `vector.transpose` and `vector.bitcast`.

use irdl_ir::prelude::*;

use super::broadcasts::can_broadcast;
use super::{constants, delinearize, dims_of, linearize, small_count, volume};
use super::{replace_by_broadcast, replace_by_shape_cast};
use crate::vector::shape::Dim;
use crate::vector::{BitCastOp, BroadcastOp, FromElementsOp, ShapeCastOp, TransposeOp};

/// Whether a transpose moves only dimensions of 1, and so keeps the row-major order as a shape cast does.
fn keeps_order(ir: &Ir, op: TransposeOp) -> bool {
    let dims = dims_of(ir, op.vector(ir));
    op.permutation(ir).into_iter().filter(|&dimension| dims[dimension as usize] != Dim::fixed(1)).is_sorted()
}

/// A cast to the same type is its source, and a cast of a constant is a constant.
pub fn fold_shape_cast(op: ShapeCastOp, ir: &Ir) -> Option<Folded> {
    let source = op.source(ir);
    let ty = op.result_type(ir);
    if op.source_type(ir) == ty {
        return Some(source.into());
    }
    if constants::is_poison(ir, source) {
        return Some(constants::poison(ir));
    }
    Some(Folded::Constant(constants::dense(ir, source)?.reshape(ir, ty).into()))
}

/// Skips an op that keeps the elements and their order, since only those matter to a shape cast.
pub fn skip_inner_reshape(op: ShapeCastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let middle = op.source(ir);
    let source = if let Some(cast) = middle.defined_by::<ShapeCastOp>(ir) {
        cast.source(ir)
    } else if let Some(transpose) = middle.defined_by::<TransposeOp>(ir) {
        if !keeps_order(ir, transpose) {
            return None;
        }
        transpose.vector(ir)
    } else {
        let source = middle.defined_by::<BroadcastOp>(ir)?.source(ir);
        if !source.ty(ir).is::<VectorType>(ir)
            || volume(&dims_of(ir, source))? != volume(&dims_of(ir, middle))?
        {
            return None;
        }
        source
    };
    op.set_source(rewriter, source);
    Some(())
}

/// Broadcasts straight to the new shape. That gives the same lanes if each dimension of the source that has several
/// indices is followed by as many elements in both shapes, since its index then changes at the same row-major numbers.
pub fn broadcast_to_new_shape(op: ShapeCastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let middle = op.source(rewriter);
    let source = middle.defined_by::<BroadcastOp>(rewriter)?.source(rewriter);
    let from = dims_of(rewriter, source);
    let old = dims_of(rewriter, middle);
    let new = dims_of(rewriter, op.result(rewriter));
    if !can_broadcast(&from, &new) {
        return None;
    }
    for (following, &dim) in from.iter().rev().enumerate() {
        let stride = |dims: &[Dim]| volume(&dims[dims.len() - following..]);
        if dim != Dim::fixed(1) && stride(&old)? != stride(&new)? {
            return None;
        }
    }
    replace_by_broadcast(rewriter, *op, source)
}

/// A transpose that changes neither the type nor the order is its source. The order of equal lanes does not matter.
pub fn fold_transpose(op: TransposeOp, ir: &Ir) -> Option<Folded> {
    let source = op.vector(ir);
    let ty = op.result(ir).ty(ir);
    if source.ty(ir) == ty && keeps_order(ir, op) {
        return Some(source.into());
    }
    constants::uniform(ir, source, ty)
}

/// Two transposes are one, whose permutation picks from the first one's.
pub fn compose_transposes(op: TransposeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let inner: TransposeOp = op.vector(rewriter).defined_by(rewriter)?;
    let first = inner.permutation(rewriter);
    let composed: List<i64> =
        op.permutation(rewriter).iter().map(|&dimension| first[dimension as usize]).collect();
    op.set_vector(rewriter, inner.vector(rewriter));
    op.set_permutation(rewriter, composed);
    Some(())
}

/// A transpose that keeps the order joins the shape cast before it.
pub fn transpose_as_shape_cast(op: TransposeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.vector(rewriter).defined_by::<ShapeCastOp>(rewriter)?.source(rewriter);
    if !keeps_order(rewriter, op) {
        return None;
    }
    replace_by_shape_cast(rewriter, *op, source)
}

/// A transpose of a broadcast is a broadcast, if it reorders only neighbouring dimensions along which all is equal.
pub fn transpose_as_broadcast(op: TransposeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.vector(rewriter).defined_by::<BroadcastOp>(rewriter)?.source(rewriter);
    let from = dims_of(rewriter, source);
    let permutation = op.permutation(rewriter);
    for (position, &dim) in (permutation.len() - from.len()..).zip(&from) {
        let is_border = permutation[position] == position as i64
            && permutation[..position].iter().all(|&earlier| earlier < position as i64);
        if dim != Dim::fixed(1) && !is_border {
            return None;
        }
    }
    replace_by_broadcast(rewriter, *op, source)
}

/// A transpose of a list of elements is the list in another order.
pub fn transpose_elements(op: TransposeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let list: FromElementsOp = op.vector(ir).defined_by(ir)?;
    let ty = op.result_type(ir);
    let count = small_count(ir, ty)?;
    let old = list.elements(ir);
    let permutation = op.permutation(ir);
    let element = |lane| {
        let position = delinearize(ty.shape(ir), lane);
        let mut origin = position.clone();
        for (&dimension, index) in permutation.iter().zip(position) {
            origin[dimension as usize] = index;
        }
        Some(old[linearize(op.vector_type(ir).shape(ir), &origin)?])
    };
    let elements: List<Value> = (0..count).map(element).collect::<Option<_>>()?;
    let reordered = FromElementsOp::builder(&elements).build_as(rewriter, ty);
    rewriter.replace_with(op, reordered);
    Some(())
}

/// A cast to the same type is its source. Equal numbers that are joined into wider ones give equal numbers again, in
/// either order of bytes.
pub fn fold_bitcast(op: BitCastOp, ir: &Ir) -> Option<Folded> {
    let source = op.source(ir);
    let ty = op.result_type(ir);
    if op.source_type(ir) == ty {
        return Some(source.into());
    }
    let dense = constants::dense(ir, source)?;
    let narrow = op.source_type(ir).element_type(ir).bit_width(ir)?;
    let wide = ty.element_type(ir).bit_width(ir)?;
    if !dense.is_splat(ir) || !(1..=u128::BITS).contains(&wide) || !wide.is_multiple_of(narrow) {
        return None;
    }
    let stored = dense.bytes(ir)?.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
    let part = stored & u128::MAX >> (u128::BITS - narrow);
    let joined = (0..wide / narrow).fold(0, |bits, index| bits | part << (index * narrow));
    let bytes = u128::to_le_bytes(joined)[..wide.div_ceil(8) as usize].to_vec();
    Some(Folded::Constant(DenseElementsAttr::from_bytes(ir, ty, bytes).into()))
}

/// Skips the first of two bitcasts, since neither changes a bit.
pub fn skip_inner_bitcast(op: BitCastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let inner: BitCastOp = op.source(rewriter).defined_by(rewriter)?;
    // The widths of another dialect's elements are unknown, so nothing has checked the two ends against each other.
    crate::vector::shape::row_bits(rewriter, inner.result(rewriter).ty(rewriter))?;
    op.set_source(rewriter, inner.source(rewriter));
    Some(())
}
