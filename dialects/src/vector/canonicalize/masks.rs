//! The folds and patterns of masks.
//!
//! `vector.create_mask` and `vector.constant_mask` set a block of lanes in the first corner. Transposing or slicing
//! such a mask gives another block in the first corner, so it is a mask of other sizes.

use irdl_ir::prelude::*;

use super::{constants, dims_of, vector_result_type};
use crate::arith::{ConstantOp, MaxSIOp, MulIOp, SelectOp, SubIOp};
use crate::mixed::Mixed;
use crate::vector::shape::Dim;
use crate::vector::*;

/// Whether all lanes of `mask` are known to be set, or all to be clear.
pub(super) fn uniform_bit(ir: &Ir, mask: Value) -> Option<bool> {
    if let Some(dense) = constants::dense(ir, mask) {
        return dense.splat_value(ir)?.as_bool();
    }
    let sizes = block_sizes(ir, mask)?;
    if sizes.iter().any(|size| size.constant(ir).is_some_and(|size| size <= 0)) {
        return Some(false);
    }
    let is_full = sizes.iter().zip(dims_of(ir, mask)).all(|(&size, dim)| size == Mixed::Static(dim.size));
    (is_full && mask.defined_by::<ConstantMaskOp>(ir).is_some()).then_some(true)
}

/// The sizes of the block that `mask` sets: all static for a `constant_mask`, and all operands for a `create_mask`.
fn block_sizes(ir: &Ir, mask: Value) -> Option<List<Mixed>> {
    if let Some(constant) = mask.defined_by::<ConstantMaskOp>(ir) {
        return Some(constant.mask_dim_sizes(ir).into_iter().map(Mixed::Static).collect());
    }
    Some(mask.defined_by::<CreateMaskOp>(ir)?.mask_dim_sizes(ir).into_iter().map(Mixed::Dynamic).collect())
}

/// Replaces the one result of `op` with the mask of these [sizes](block_sizes).
fn replace_by_mask(rewriter: &mut Rewriter<'_>, op: Op, sizes: &[Mixed]) -> Matched {
    let ty = vector_result_type(rewriter, op)?;
    let (mut statics, values) = Mixed::split(sizes);
    let mask = if values.is_empty() {
        if statics.contains(&0) {
            statics.fill(0);
        }
        ConstantMaskOp::builder(statics).build_as(rewriter, ty).result(rewriter)
    } else {
        CreateMaskOp::builder(&values).build_as(rewriter, ty).result(rewriter)
    };
    rewriter.replace_op(op, &[mask]);
    Some(())
}

/// A mask that sets all lanes or none is a constant.
pub fn fold_constant_mask(op: ConstantMaskOp, ir: &Ir) -> Option<Folded> {
    let bit = if uniform_bit(ir, op.result(ir))? { Attribute::TRUE } else { Attribute::FALSE };
    Some(Folded::Constant(DenseElementsAttr::splat(ir, op.result_type(ir), bit).into()))
}

/// The constant by which `size` multiplies `vscale`, if it is too small for that to overflow.
fn vscale_factor(ir: &Ir, size: Value) -> Option<i64> {
    let is_vscale = |value: Value| value.defined_by::<VectorScaleOp>(ir).is_some();
    if is_vscale(size) {
        return Some(1);
    }
    let product: MulIOp = size.defined_by(ir)?;
    let factor = product.rhs(ir).constant_integer(ir)?;
    (is_vscale(product.lhs(ir)) && i32::try_from(factor).is_ok()).then_some(factor)
}

/// Writes known sizes in the op. That of a scalable dimension is known only if it sets all lanes or none.
pub fn make_mask_constant(op: CreateMaskOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let dims = dims_of(rewriter, op.result(rewriter)).into_iter().chain([Dim::fixed(1)]);
    let known = |(size, dim): (Value, Dim)| match size.constant_integer(rewriter) {
        Some(size) if dim.is_scalable && size > 0 => None,
        Some(size) => Some(Mixed::Static(size.clamp(0, dim.size))),
        None => (vscale_factor(rewriter, size)? >= dim.size).then_some(Mixed::Static(dim.size)),
    };
    let sizes: List<Mixed> =
        op.mask_dim_sizes(rewriter).into_iter().zip(dims).map(known).collect::<Option<_>>()?;
    replace_by_mask(rewriter, *op, &sizes)
}

/// Permutes the sizes of a mask, and not its lanes.
pub fn transpose_mask(op: TransposeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = block_sizes(rewriter, op.vector(rewriter))?;
    let sizes: List<Mixed> =
        op.permutation(rewriter).iter().map(|&dimension| old[dimension as usize]).collect();
    if sizes.is_empty() {
        return None;
    }
    replace_by_mask(rewriter, *op, &sizes)
}

/// Makes a mask without its trailing dimensions of 1, if their one lane is set.
pub fn drop_trailing_mask_dimensions(op: ShapeCastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let sizes = block_sizes(rewriter, op.source(rewriter))?;
    let kept = dims_of(rewriter, op.result(rewriter));
    if kept.is_empty() || !dims_of(rewriter, op.source(rewriter)).starts_with(&kept) {
        return None;
    }
    let (sizes, dropped) = sizes.split_at(kept.len());
    if dropped.iter().any(|size| size.constant(rewriter) != Some(1)) {
        return None;
    }
    replace_by_mask(rewriter, *op, sizes)
}

/// A slice of a mask is the mask whose sizes are less by the offsets.
///
/// A size is first raised to the offset, since one far below zero would wrap around and set every lane.
pub fn slice_mask(op: ExtractStridedSliceOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let mut sizes = block_sizes(rewriter, op.source(rewriter))?;
    for ((size, offset), limit) in sizes.iter_mut().zip(op.offsets(rewriter)).zip(op.sizes(rewriter)) {
        *size = match *size {
            Mixed::Static(size) => Mixed::Static((size - offset).clamp(0, limit)),
            Mixed::Dynamic(_) if offset == 0 => continue,
            Mixed::Dynamic(size) => {
                let offset = ConstantOp::index(rewriter, offset);
                let raised = MaxSIOp::builder(size, offset).build(rewriter).result(rewriter);
                SubIOp::builder(raised, offset).build(rewriter).result(rewriter).into()
            }
        };
    }
    replace_by_mask(rewriter, *op, &sizes)
}

/// A part of a mask is clear if one index lies outside the block, and is the block's trailing sizes if all lie inside.
pub fn extract_from_mask(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let mask: CreateMaskOp = op.source(rewriter).defined_by(rewriter)?;
    let sizes = block_sizes(rewriter, mask.result(rewriter))?;
    let position = op.position(rewriter);
    let dims = dims_of(rewriter, mask.result(rewriter));
    let part = dims_of(rewriter, op.result(rewriter));
    if part.is_empty() || position.len() + part.len() != dims.len() {
        return None;
    }
    let mut is_clear = uniform_bit(rewriter, mask.result(rewriter)) == Some(false);
    let mut is_inside = true;
    for ((&index, size), dim) in position.iter().zip(&sizes).zip(dims) {
        match (index, size.constant(rewriter)) {
            (Mixed::Static(index), Some(size)) => is_clear |= index >= size,
            (Mixed::Dynamic(_), Some(size)) => is_inside &= !dim.is_scalable && size >= dim.size,
            (_, None) => is_inside = false,
        }
    }
    if is_clear {
        return replace_by_mask(rewriter, *op, &vec![Mixed::Static(0); part.len()]);
    }
    if !is_inside {
        return None;
    }
    replace_by_mask(rewriter, *op, &sizes[position.len()..])
}

/// A `vector.mask` around no op only chooses between what it yields and the passthru.
pub fn remove_empty_mask(op: MaskOp, rewriter: &mut Rewriter<'_>) -> Matched {
    if op.masked_op(rewriter).is_some() {
        return None;
    }
    let mut results = op.yield_op(rewriter).values(rewriter);
    if !results.iter().all(|&result| rewriter.can_read_later(result)) {
        return None;
    }
    if let Some(passthru) = op.passthru(rewriter) {
        let mask = op.mask(rewriter);
        if dims_of(rewriter, passthru) != dims_of(rewriter, mask) {
            return None;
        }
        results[0] = SelectOp::builder(mask, results[0], passthru).build(rewriter).result(rewriter);
    }
    rewriter.replace_op(op, &results);
    Some(())
}

/// Under a mask that sets every lane, the op does what it does without one.
pub fn remove_full_mask(op: MaskOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let masked = op.masked_op(rewriter)?;
    if !uniform_bit(rewriter, op.mask(rewriter))? {
        return None;
    }
    rewriter.move_op(masked, InsertionPoint::Before(*op));
    rewriter.replace_with(op, masked);
    Some(())
}
