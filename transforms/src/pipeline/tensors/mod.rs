//! Rewrites a function on tensors so that it bufferizes into few and short-lived buffers.

mod borders;
mod broadcasts;
mod concats;
mod destinations;
mod graph;
mod hazards;
mod in_place;
mod insertions;
mod layouts;
mod moves;
mod pads;
mod schedule;
mod structured;
mod tiles;
mod views;

use irdl_ir::prelude::*;

pub(super) use self::hazards::Hazards;
use self::layouts::Layouts;
use self::pads::StaticPad;
use super::blocks_of;

pub(super) fn prepare(rw: &mut Rewriter<'_>, function: AnyFunctionLike, of_program: Hazards) {
    let mut blocks = blocks_of(rw, function);
    blocks.retain(|block| block.ops(rw).any(|op| op.operands(rw).any(|operand| is_tensor(rw, operand))));
    let hazards = of_program.for_function(rw, function);
    let may_delay_reads = !hazards.shares_memory;
    let may_delay = |ir: &Ir, source: Value| may_delay_reads || views::never_changes(ir, source);

    for concat in ops_in(rw, &blocks) {
        concats::lower(rw, concat);
    }
    destinations::release_unread(rw, &blocks, may_delay);
    if !hazards.has_memory_spaces {
        moves::replace_with_views(rw, &blocks, may_delay);
    }
    for consumer in ops_in(rw, &blocks) {
        broadcasts::fold_into(rw, consumer, may_delay);
    }
    erase_dead_ops(rw, &blocks);
    for consumer in ops_in(rw, &blocks) {
        concats::distribute(rw, consumer, may_delay);
    }
    destinations::unshare(rw, &blocks, may_delay);
    erase_dead_ops(rw, &blocks);

    let layouts = Layouts::new(rw, &blocks);
    for &block in &blocks {
        if may_delay_reads {
            schedule::reorder(rw, block, &layouts);
        }
        in_place::overwrite_dying_operands(rw, block, &layouts);
    }
    for pad in ops_in(rw, &blocks) {
        if let Some(pad) = StaticPad::of(rw, pad) {
            let peeled = may_delay(rw, pad.source).then(|| borders::peel(rw, &pad)).flatten();
            peeled.unwrap_or_else(|| pad.lower(rw));
        }
    }
    let layouts = Layouts::new(rw, &blocks);
    for &block in &blocks {
        if insertions::compute_in_final_places(rw, block, &layouts, hazards) {
            in_place::overwrite_dying_operands(rw, block, &layouts);
        }
    }
    erase_dead_ops(rw, &blocks);
}

fn is_tensor(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is::<TensorType>(ir)
}

/// The type of a tensor that has elements, a static shape and no encoding.
fn plain_type(ir: &Ir, value: Value) -> Option<RankedTensorType> {
    let ty = value.ty(ir).cast::<RankedTensorType>(ir)?;
    (ty.element_count(ir)? > 0 && ty.encoding(ir).is_none()).then_some(ty)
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
