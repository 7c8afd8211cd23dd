//! `--loop-invariant-code-motion` and `--control-flow-sink`.

use irdl_ir::prelude::*;

/// Moves the ops that compute the same in every iteration out of their loops.
///
/// An op that can fail, such as a division, moves only if the loop was sure to run it.
#[irdl_pass(name = "loop-invariant-code-motion", title = "LoopInvariantCodeMotion")]
#[non_exhaustive]
pub struct LoopInvariantCodeMotionPass;

impl Pass for LoopInvariantCodeMotionPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        move_in_each_part(op, rewriter, |part, rewriter| rewriter.hoist_loop_invariants(part));
        Ok(())
    }

    fn is_local(&self) -> bool {
        true
    }
}

/// Moves an op that touches no memory into the branch of a conditional that has all its uses.
#[irdl_pass(name = "control-flow-sink", title = "ControlFlowSink")]
#[non_exhaustive]
pub struct ControlFlowSinkPass;

impl Pass for ControlFlowSinkPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        move_in_each_part(op, rewriter, |part, rewriter| rewriter.sink_into_conditionals(part));
        Ok(())
    }

    fn is_local(&self) -> bool {
        true
    }
}

fn move_in_each_part(op: Op, rewriter: &mut Rewriter<'_>, work: fn(Op, &mut Rewriter<'_>)) {
    let parts = op.independent_parts(rewriter);
    rewriter.with_tensor_hazards_of(op, |rewriter| rewriter.for_each_isolated(&parts, work));
}
