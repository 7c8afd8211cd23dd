//! Rewrites of `alloc_tensor` and `to_buffer`.

use irdl_ir::prelude::*;

use crate::bufferization::{AllocTensorOp, ToBufferOp, ToTensorOp, cast_or_copy};
use crate::{memref, shape, tensor};

/// Moves constant sizes into the type.
pub fn refine_alloc_tensor(op: AllocTensorOp, rewriter: &mut Rewriter<'_>) -> Matched {
    if op.copy(rewriter).is_some() {
        return None;
    }
    let old: RankedTensorType = op.tensor_type(rewriter).cast(rewriter)?;
    let (shape, sizes) =
        shape::with_constant_sizes(rewriter, old.shape(rewriter), &op.dynamic_sizes(rewriter))?;
    let new: AllocTensorOp = rewriter.clone_op(op, &mut Mapping::new()).cast(rewriter)?;
    new.set_dynamic_sizes(rewriter, &sizes);
    let tensor = new.tensor(rewriter);
    rewriter.set_type(tensor, old.with_shape(rewriter, &shape));
    let cast = tensor::CastOp::if_needed(rewriter, tensor, old);
    rewriter.replace_op(op, &[cast]);
    Some(())
}

/// The buffer of a buffer's tensor is that buffer. It is copied if it may lack the layout that is asked for.
pub fn skip_tensor(op: ToBufferOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let buffer = op.tensor(rewriter).defined_by::<ToTensorOp>(rewriter)?.memref(rewriter);
    let converted = cast_or_copy(rewriter, buffer, *op.memref_type(rewriter), |rewriter, ty, sizes| {
        let copy = memref::AllocOp::builder(sizes, &[]).build_as(rewriter, ty).memref(rewriter);
        memref::CopyOp::builder(buffer, copy).build(rewriter);
        Ok(copy)
    });
    rewriter.replace_op(op, &[converted.ok()?]);
    Some(())
}

/// Casts the buffer, and not the tensor. Neither cast changes an element.
pub fn buffer_before_cast(op: ToBufferOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.tensor(rewriter).defined_by::<tensor::CastOp>(rewriter)?.source(rewriter);
    let shape = source.ty(rewriter).cast::<RankedTensorType>(rewriter)?.shape(rewriter);
    let old: MemRefType = op.memref_type(rewriter).cast(rewriter)?;
    let ty = old.with_shape(rewriter, shape);
    if !BaseMemRefType::from(ty).can_cast_to(rewriter, old) {
        return None;
    }
    let buffer =
        ToBufferOp::builder(source).read_only(op.read_only(rewriter)).build_as(rewriter, ty).memref(rewriter);
    let cast = memref::CastOp::if_needed(rewriter, buffer, old);
    rewriter.replace_op(op, &[cast]);
    Some(())
}

/// Reads the tensor in place of its buffer, which holds the same elements if nothing writes either.
pub fn load_from_tensor(op: ToBufferOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let tensor = op.tensor(rewriter);
    if !op.read_only(rewriter) || !rewriter.can_read_later(tensor) {
        return None;
    }
    let buffer = op.memref(rewriter);
    let loads: List<memref::LoadOp> = buffer.users(rewriter).filter_map(|user| user.cast(rewriter)).collect();
    if loads.is_empty() {
        return None;
    }
    for load in loads {
        rewriter.position_before(load);
        let extract = tensor::ExtractOp::builder(tensor, &load.indices(rewriter)).build(rewriter);
        rewriter.replace_with(load, extract);
    }
    Some(())
}
