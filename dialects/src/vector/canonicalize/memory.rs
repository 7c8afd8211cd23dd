//! Turns masked and indexed accesses into plainer ones, in the same place and on the same elements.

use irdl_ir::prelude::*;

use super::masks::uniform_bit;
use super::{constants, is_masked};
use crate::vector::memory::verify_contiguous;
use crate::vector::*;

/// Whether a plain load or store may move a vector of type `vector` to or from `base`.
fn is_contiguous(ir: &Ir, base: Value, vector: Type) -> bool {
    let types = base.ty(ir).cast::<MemRefType>(ir).zip(vector.cast::<VectorType>(ir));
    types.is_some_and(|(base, vector)| verify_contiguous(ir, base, vector).is_ok())
}

/// With no lane set, a load gives its other operand. With all set, it is a plain load.
pub fn load_under_uniform_mask(op: PartialLoadOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let pass_thru = op.pass_thru(rewriter);
    if !uniform_bit(rewriter, op.mask(rewriter))? {
        rewriter.replace_op(op, &[pass_thru]);
        return Some(());
    }
    let ty = pass_thru.ty(rewriter);
    if !is_contiguous(rewriter, op.base(rewriter), ty) {
        return None;
    }
    let load = LoadOp::builder(op.base(rewriter), &op.indices(rewriter)).build_as(rewriter, ty);
    load.set_alignment(rewriter, op.alignment(rewriter));
    rewriter.replace_with(op, load);
    Some(())
}

/// With no lane set, a store does nothing. With all set, it is a plain store.
pub fn store_under_uniform_mask(op: PartialStoreOp, rewriter: &mut Rewriter<'_>) -> Matched {
    if uniform_bit(rewriter, op.mask(rewriter))? {
        let vector = op.value_to_store(rewriter);
        if !is_contiguous(rewriter, op.base(rewriter), vector.ty(rewriter)) {
            return None;
        }
        let store = StoreOp::builder(vector, op.base(rewriter), &op.indices(rewriter)).build(rewriter);
        store.set_alignment(rewriter, op.alignment(rewriter));
    }
    rewriter.erase_op(op);
    Some(())
}

/// Whether `indices` is 0, 1, 2 and so on in a memref of one dimension. With more, it could run on into the next row.
fn are_consecutive(ir: &Ir, base: Value, indices: Value, vector: Value) -> bool {
    let is_row = |value: Value| value.ty(ir).cast::<ShapedType>(ir).is_some_and(|ty| ty.rank(ir) == Some(1));
    if !is_row(base) || !is_row(indices) || !is_contiguous(ir, base, vector.ty(ir)) {
        return false;
    }
    let Some(dense) = constants::dense(ir, indices) else {
        return indices.defined_by::<StepOp>(ir).is_some();
    };
    if dense.is_splat(ir) {
        return false;
    }
    dense.integers(ir).is_some_and(|numbers| numbers.iter().copied().eq(0..numbers.len() as i64))
}

/// With no lane set, a gather gives its other operand. With consecutive indices, it is a masked load.
pub fn simplify_gather(op: GatherOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let base = op.base(rewriter);
    let mask = op.mask(rewriter);
    let pass_thru = op.pass_thru(rewriter);
    if is_masked(rewriter, *op) {
        return None;
    }
    if uniform_bit(rewriter, mask) == Some(false) {
        rewriter.replace_op(op, &[pass_thru]);
        return Some(());
    }
    if !are_consecutive(rewriter, base, op.indices(rewriter), pass_thru) {
        return None;
    }
    let load = MaskedLoadOp::builder(base, &op.offsets(rewriter), mask, pass_thru).build(rewriter);
    rewriter.replace_with(op, load);
    Some(())
}

/// With no lane set, a scatter changes nothing. With consecutive indices, it is a masked store.
pub fn simplify_scatter(op: ScatterOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let base = op.base(rewriter);
    let mask = op.mask(rewriter);
    let vector = op.value_to_store(rewriter);
    if uniform_bit(rewriter, mask) != Some(false) {
        if !are_consecutive(rewriter, base, op.indices(rewriter), vector) {
            return None;
        }
        MaskedStoreOp::builder(base, &op.offsets(rewriter), mask, vector).build(rewriter);
    } else if let Some(result) = op.result(rewriter) {
        if !rewriter.can_read_later(base) {
            return None;
        }
        rewriter.replace_all_uses(result, base);
    }
    rewriter.erase_op(op);
    Some(())
}
