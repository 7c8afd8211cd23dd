//! Rewrites of `clone`.

use irdl_ir::prelude::*;

use crate::bufferization::CloneOp;
use crate::memref;

/// How many ops may stand between a clone and the free that goes with it. It keeps the cost linear.
const SEARCH_LIMIT: usize = 256;

pub fn absorb_cast_into_clone(op: CloneOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let cast: memref::CastOp = op.input(rewriter).defined_by(rewriter)?;
    let source = cast.source(rewriter);
    let from = cast.source_type(rewriter);
    if from.rank(rewriter).is_none() || !from.can_cast_to(rewriter, op.output_type(rewriter)) {
        return None;
    }
    op.set_input(rewriter, source);
    Some(())
}

/// Uses the original in place of the clone, if the next buffer to be freed is either of them. That free goes
/// too.
///
/// Neither buffer may be written, so they differ only in how long they live. If nothing before that free can free
/// any buffer, both live until then, and from there on the original stands for the one that is left.
pub fn reuse_cloned_buffer(op: CloneOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let input = op.input(rewriter);
    let output = op.output(rewriter);
    let from = op.input_type(ir);
    let to = op.output_type(ir);
    if from != to && !from.can_cast_to(ir, to) {
        return None;
    }
    let free: memref::DeallocOp = next_free(ir, *op)?.cast(ir)?;
    if free.block(ir) != op.block(ir) || ![input, output].contains(&free.memref(ir)) {
        return None;
    }
    let buffer = memref::CastOp::if_needed(rewriter, input, to);
    rewriter.erase_op(free);
    rewriter.replace_op(op, &[buffer]);
    Some(())
}

/// The first op after `start` in its block, or nested in one, that may free any buffer.
fn next_free(ir: &Ir, start: Op) -> Option<Op> {
    let later = std::iter::successors(start.next_op(ir), |op| op.next_op(ir));
    later.flat_map(|op| op.walk::<Op>(ir)).take(SEARCH_LIMIT).find(|&op| may_free(ir, op))
}

/// An op that does not state its effects, such as a call, may free any buffer.
fn may_free(ir: &Ir, op: Op) -> bool {
    op.own_effects(ir).is_none_or(|effects| effects.iter().any(|effect| effect.kind == EffectKind::Free))
}
