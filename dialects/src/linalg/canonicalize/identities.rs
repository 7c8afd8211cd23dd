//! Removing ops that change nothing.

use irdl_ir::prelude::*;

use super::as_structured;
use crate::linalg::structured::shape_of;
use crate::linalg::{CopyOp, PackOp, UnPackOp, YieldOp};
use crate::tensor;

/// An op on a memref without elements has no iterations.
pub fn erase_if_empty(op: impl OpDeclaration, rewriter: &mut Rewriter<'_>) -> Matched {
    let is_empty =
        |ty: Type| ty.cast::<MemRefType>(rewriter).is_some_and(|ty| ty.shape(rewriter).contains(&0));
    if !op.into().operand_types(rewriter).any(is_empty) {
        return None;
    }
    rewriter.erase_op(op);
    Some(())
}

/// For each output, the operand that it becomes a copy of, if that is all that the op does.
fn copied_operands(ir: &Ir, op: impl OpDeclaration) -> Option<List<Value>> {
    let op = as_structured(ir, op)?;
    let payload = op.payload(ir);
    let terminator = payload.first_op(ir)?.cast::<YieldOp>(ir)?;
    let maps = op.indexing_maps(ir);
    let source = |(element, output): (Value, Use)| {
        if element.block(ir) != Some(payload) {
            return None;
        }
        let index = element.index(ir);
        let source = op.operand(ir, index);
        // With one permutation for both, each element is visited once and keeps its place.
        let map = maps[output.index()];
        (maps[index] == map && map.is_permutation(ir)).then_some(source)
    };
    terminator.values(ir).into_iter().zip(op.destinations(ir)).map(source).collect()
}

/// Removes an op that copies buffers onto themselves, or that only copies tensors.
pub fn erase_identity(op: impl OpDeclaration, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir = &**rewriter;
    let sources = copied_operands(ir, op)?;
    let outputs: List<Value> = as_structured(ir, op)?.destinations(ir).values(ir).collect();
    if op.into().result_count(ir) == 0 {
        if sources != outputs {
            return None;
        }
        rewriter.erase_op(op);
        return Some(());
    }
    let can_cast = |(source, output): (&Value, &Value)| {
        let encoding = |value: &Value| value.ty(ir).cast::<RankedTensorType>(ir).map(|ty| ty.encoding(ir));
        encoding(source) == encoding(output)
            && shapes_compatible(shape_of(ir, source.ty(ir)), shape_of(ir, output.ty(ir)))
    };
    if !sources.iter().zip(&outputs).all(can_cast) {
        return None;
    }
    if !sources.iter().all(|&source| rewriter.can_read_later(source)) {
        return None;
    }
    let cast = |(source, output): (Value, Value)| {
        let ty = output.ty(rewriter);
        tensor::CastOp::if_needed(rewriter, source, ty)
    };
    let results: List<Value> = sources.into_iter().zip(outputs).map(cast).collect();
    rewriter.replace_op(op, &results);
    Some(())
}

/// Removes a copy into its own source. One between two tensors stays, since it says where the result goes.
pub fn erase_self_copy(op: CopyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    if op.inputs(rewriter) != op.outputs(rewriter) {
        return None;
    }
    erase_identity(op, rewriter)
}

fn are_inverses(ir: &Ir, pack: PackOp, unpack: UnPackOp) -> bool {
    pack.padding_value(ir).is_none()
        && pack.tiling(ir).is_same(&unpack.tiling(ir))
        && pack
            .mixed_tiles(ir)
            .into_iter()
            .zip(unpack.mixed_tiles(ir))
            .all(|(left, right)| left.is_same(ir, right))
}

/// Packing what was just unpacked gives the original. Without padding every tile is whole, so even a dynamic number
/// of tiles is the same.
pub fn cancel_unpack(op: PackOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir = &**rewriter;
    let unpack = op.source(ir).defined_by::<UnPackOp>(ir)?;
    let original = unpack.source(ir);
    let cancels = unpack.source_type(ir) == op.dest_type(ir) && are_inverses(ir, op, unpack);
    if !cancels || !rewriter.can_read_later(original) {
        return None;
    }
    rewriter.replace_op(op, &[original]);
    Some(())
}

/// Unpacking what was just packed gives the original, unless a dynamic size cuts the last tile short.
pub fn cancel_pack(op: UnPackOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir = &**rewriter;
    let pack = op.source(ir).defined_by::<PackOp>(ir)?;
    let original = pack.source(ir);
    let ty = pack.source_type(ir);
    let cancels = ty == op.dest_type(ir) && ty.has_static_shape(ir) && are_inverses(ir, pack, op);
    if !cancels || !rewriter.can_read_later(original) {
        return None;
    }
    rewriter.replace_op(op, &[original]);
    Some(())
}

/// Drops a padding value that no tile needs.
pub fn drop_padding(op: PackOp, rewriter: &mut Rewriter<'_>) -> Matched {
    op.padding_value(rewriter)?;
    let tiling = op.tiling(rewriter);
    let shape = op.source_type(rewriter).shape(rewriter);
    let is_whole = |(&dimension, &tile): (&i64, &i64)| {
        let size = shape[dimension as usize];
        size != DYNAMIC && tile != DYNAMIC && size % tile == 0
    };
    if !tiling.tiled_dimensions.iter().zip(&tiling.tile_sizes).all(is_whole) {
        return None;
    }
    op.set_padding_value(rewriter, None);
    Some(())
}
