//! Rewrites a function on tensors so that it bufferizes into few and short-lived buffers.
//!
//! The rewrites change when a tensor is read, and which tensors share a buffer. Nobody can tell, unless the tensor
//! is [exposed](Exposure). So none of them moves a read of an exposed tensor, adds a use of one, replaces one, or
//! gives one another buffer. No value that they create is exposed then, and the set stays valid throughout.

mod bands;
mod borders;
mod broadcasts;
mod concats;
mod destinations;
mod fusion;
mod graph;
mod graphs;
mod in_place;
mod insertions;
mod layouts;
mod moves;
mod pads;
mod results;
mod schedule;
mod structured;
mod tiles;
mod views;

use irdl_dialects::bufferization::AllocTensorOp;
use irdl_dialects::tensor::{ConcatOp, PadOp};
use irdl_ir::prelude::*;

use self::graphs::Graphs;
use self::layouts::Layouts;
use self::pads::UniformPad;
pub(super) use self::views::TransposedOp;
use super::blocks_of;
use super::sizes::answer_size_queries;
use crate::bufferize::Exposure;

pub(super) fn prepare(
    rw: &mut Rewriter<'_>,
    function: AnyFunctionLike,
    exposure: &Exposure,
    may_repeat_ops: bool,
) {
    let mut blocks = blocks_of(rw, function);
    blocks.retain(|block| block.ops(rw).any(|op| op.operands(rw).any(|operand| is_tensor(rw, operand))));
    let has_memory_spaces = names_memory_space(rw, function);

    // A question for a size must not count as a use of the tensor, or keep its op alive.
    let tidy = |rw: &mut Rewriter<'_>| {
        answer_size_queries(rw, &blocks, exposure);
        erase_dead_ops(rw, &blocks);
    };
    answer_size_queries(rw, &blocks, exposure);

    // First, copies and broadcasts give way to reads of their sources, and each op gets a destination of its own.
    for concat in ops_in::<ConcatOp>(rw, &blocks) {
        if !exposure.has_result_of(rw, *concat) {
            concats::lower(rw, concat);
        }
    }
    destinations::release_unread(rw, &blocks, exposure);
    if !has_memory_spaces {
        moves::replace_with_views(rw, &blocks, exposure);
    }
    for consumer in ops_in(rw, &blocks) {
        broadcasts::fold_into(rw, consumer, exposure);
    }
    tidy(rw);
    for consumer in ops_in(rw, &blocks) {
        concats::distribute(rw, consumer, exposure);
    }
    destinations::unshare(rw, &blocks, exposure);
    tidy(rw);
    if !has_memory_spaces {
        fusion::fuse_elementwise(rw, &blocks, exposure);
        erase_dead_ops(rw, &blocks);
    }

    // Then the ops get their order, which decides what dies where, and so which buffers can be reused.
    let mut graphs = Graphs::new(Layouts::new(rw, &blocks), exposure);
    let mut has_bands = false;
    for &block in &blocks {
        schedule::reorder(rw, block, &mut graphs);
        if may_repeat_ops && !has_memory_spaces {
            results::recompute_at_end(rw, block, &mut graphs);
            has_bands |= bands::cut_at_peaks(rw, block, &mut graphs);
        }
    }
    if has_bands {
        tidy(rw);
        graphs = Graphs::new(Layouts::new(rw, &blocks), exposure);
    }
    for &block in &blocks {
        in_place::overwrite_dying_operands(rw, block, &mut graphs);
    }

    // Last, parts are computed straight in the tensors that they are inserted into.
    for pad in ops_in::<PadOp>(rw, &blocks) {
        if !exposure.has_result_of(rw, *pad)
            && let Some(pad) = UniformPad::of(rw, pad)
            && borders::peel(rw, &pad, exposure).is_none()
        {
            pad.lower(rw);
        }
    }
    if blocks.iter().any(|&block| insertions::has_insertion(rw, block)) {
        answer_size_queries(rw, &blocks, exposure);
        graphs = Graphs::new(Layouts::new(rw, &blocks), exposure);
        for &block in &blocks {
            if insertions::compute_in_final_places(rw, block, &graphs.layouts, exposure, has_memory_spaces) {
                in_place::overwrite_dying_operands(rw, block, &mut graphs);
            }
        }
    }
    tidy(rw);
}

/// Whether a tensor of the function may be in another memory space than the default one. A copy may then be
/// what takes it to the space that its users count on.
fn names_memory_space(ir: &Ir, function: AnyFunctionLike) -> bool {
    let has_space = |ty: Type| ty.cast::<BaseMemRefType>(ir).is_some_and(|ty| ty.memory_space(ir).is_some());
    function.walk::<Op>(ir).any(|op| match op.cast::<AllocTensorOp>(ir) {
        Some(allocation) => allocation.memory_space(ir).is_some(),
        None => {
            op.operand_types(ir).any(has_space) && op.result_values(ir).any(|result| is_tensor(ir, result))
        }
    })
}

fn is_tensor(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is::<TensorType>(ir)
}

/// The type of a ranked tensor that has no encoding, and may have elements.
fn plain_type(ir: &Ir, value: Value) -> Option<RankedTensorType> {
    let ty = value.ty(ir).cast::<RankedTensorType>(ir)?;
    (static_count(ty.shape(ir))? > 0 && ty.encoding(ir).is_none()).then_some(ty)
}

/// The product of the static sizes, unless it overflows.
fn static_count(shape: &[i64]) -> Option<i64> {
    shape.iter().filter(|&&size| size != DYNAMIC).try_fold(1i64, |count, &size| count.checked_mul(size))
}

fn ops_in<V: OpView>(ir: &Ir, blocks: &[Block]) -> Vec<V> {
    blocks.iter().flat_map(|block| block.ops(ir)).filter_map(|op| op.cast(ir)).collect()
}

fn erase_dead_ops(rw: &mut Rewriter<'_>, blocks: &[Block]) {
    for op in ops_in::<Op>(rw, blocks).into_iter().rev() {
        // An op that holds some of the blocks stays, so that they do.
        if op.is_dead(rw) && !op.is::<AnyRegionBranch>(rw) {
            rw.erase_op(op);
        }
    }
}
