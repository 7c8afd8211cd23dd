//! Rewrites of `alloc_tensor` and `to_buffer`.

use irdl_ir::prelude::*;

use crate::bufferization::{AllocTensorOp, ToBufferOp, ToTensorOp};
use crate::{memref, shape, tensor};

/// Moves constant sizes into the type.
pub fn refine_alloc_tensor(op: AllocTensorOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old: RankedTensorType =
        op.tensor_type(rewriter).cast(rewriter).filter(|_| op.copy(rewriter).is_none())?;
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

/// The buffer of a buffer's tensor is that buffer.
pub fn skip_tensor(op: ToBufferOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let buffer = op.tensor(rewriter).defined_by::<ToTensorOp>(rewriter)?.memref(rewriter);
    let buffer = cast_or_copy(rewriter, buffer, op.memref_type(rewriter))?;
    rewriter.replace_op(op, &[buffer]);
    Some(())
}

/// `buffer` as a value of type `ty`: cast if its layout is sure to suit, and else copied to a new buffer.
///
/// It is `None`, and creates nothing, if neither can be done.
pub fn cast_or_copy(rewriter: &mut Rewriter<'_>, buffer: Value, ty: BaseMemRefType) -> Option<Value> {
    let own: BaseMemRefType = buffer.ty(rewriter).cast(rewriter)?;
    let target = ty.cast::<MemRefType>(rewriter);
    let layout_suits = target
        .is_none_or(|target| own.cast(rewriter).is_some_and(|own| states_layout_of(rewriter, own, target)));
    if own == ty || (layout_suits && own.can_cast_to(rewriter, ty)) {
        return Some(memref::CastOp::if_needed(rewriter, buffer, ty));
    }
    let target = target.filter(|target| target.element_type(rewriter) == own.element_type(rewriter))?;
    let plain = target.with_layout(rewriter, None);
    if !shapes_compatible(own.shape(rewriter)?, target.shape(rewriter))
        || !states_layout_of(rewriter, plain, target)
    {
        return None;
    }
    let shape = List::from(target.shape(rewriter));
    let dynamic = (0..shape.len()).filter(|&dimension| shape[dimension] == DYNAMIC);
    let sizes: List<Value> = dynamic
        .map(|dimension| memref::DimOp::size(rewriter, buffer, dimension).to_value(rewriter))
        .collect();
    let copy = memref::AllocOp::builder(&sizes, &[]).build_as(rewriter, plain).memref(rewriter);
    memref::CopyOp::builder(buffer, copy).build(rewriter);
    Some(memref::CastOp::if_needed(rewriter, copy, ty))
}

/// Whether each buffer of type `own` has the layout that `target` asks for.
fn states_layout_of(cx: &Context, own: MemRefType, target: MemRefType) -> bool {
    // The dynamic strides of the identity layout are not free, but follow from the sizes.
    if target.has_identity_layout(cx) && own.has_identity_layout(cx) {
        return true;
    }
    own.strides_and_offset(cx).zip(target.strides_and_offset(cx)).is_some_and(|(own, needed)| {
        let is_checkable = !target.has_identity_layout(cx) || !needed.0.contains(&DYNAMIC);
        is_checkable && shape::is_implied_by(&needed.0, &own.0) && shape::is_implied_by(&[needed.1], &[own.1])
    })
}

/// Casts the buffer, and not the tensor.
pub fn buffer_before_cast(op: ToBufferOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.tensor(rewriter).defined_by::<tensor::CastOp>(rewriter)?.source(rewriter);
    let shape = source.ty(rewriter).cast::<RankedTensorType>(rewriter)?.shape(rewriter);
    let old: MemRefType = op.memref_type(rewriter).cast(rewriter)?;
    let ty = Some(old.with_shape(rewriter, shape))
        .filter(|&ty| BaseMemRefType::from(ty).can_cast_to(rewriter, old))?;
    let buffer =
        ToBufferOp::builder(source).read_only(op.read_only(rewriter)).build_as(rewriter, ty).memref(rewriter);
    let cast = memref::CastOp::if_needed(rewriter, buffer, old);
    rewriter.replace_op(op, &[cast]);
    Some(())
}

/// Reads the tensor in place of a buffer that is never written.
pub fn load_from_tensor(op: ToBufferOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let (tensor, buffer) =
        (op.tensor(rewriter), Some(op.memref(rewriter)).filter(|_| op.read_only(rewriter))?);
    let loads: List<memref::LoadOp> = buffer.users(rewriter).filter_map(|user| user.cast(rewriter)).collect();
    for &load in &loads {
        rewriter.position_before(load);
        let extract = tensor::ExtractOp::builder(tensor, &load.indices(rewriter)).build(rewriter);
        rewriter.replace_with(load, extract);
    }
    (!loads.is_empty()).then_some(())
}
