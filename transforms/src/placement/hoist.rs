//! `--buffer-hoisting` and `--buffer-loop-hoisting`, which move allocations up.

use irdl_ir::prelude::*;

use super::{Allocation, Frees, Placement};
use crate::buffer_flow::Escapes;

/// Moves each allocation up to the block that dominates all its aliases, but out of no loop.
#[irdl_pass(name = "buffer-hoisting")]
#[non_exhaustive]
pub struct BufferHoistingPass;

impl Pass for BufferHoistingPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        hoist_buffers(rewriter, root);
        Ok(())
    }
}

/// Moves allocations, with their frees, out of the sequential loops whose iterations do not pass them on.
#[irdl_pass(name = "buffer-loop-hoisting")]
#[non_exhaustive]
pub struct BufferLoopHoistingPass;

impl Pass for BufferLoopHoistingPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        hoist_buffers_from_loops(rewriter, root);
        Ok(())
    }
}

/// Does the work of [`BufferHoistingPass`] within `root`. A buffer that is freed already, or may be
/// by what captures it, stays, since it would leak on the paths that did not allocate it before.
pub fn hoist_buffers(rewriter: &mut Rewriter<'_>, root: impl Into<Op>) {
    let root = root.into();
    let mut placement = Placement::new(rewriter, root);
    for allocation in placement.allocations().to_vec() {
        if allocation.is_on_heap
            && allocation.frees == Frees::Nothing
            && !allocation.is_captured
            && allocation.is_movable(rewriter)
            && let Some(next) = dominating_position(rewriter, &mut placement, root, &allocation)
        {
            rewriter.move_op(allocation.op, InsertionPoint::Before(next));
        }
    }
}

/// The op before which the allocation belongs, which may be itself.
fn dominating_position(ir: &Ir, placement: &mut Placement, root: Op, allocation: &Allocation) -> Option<Op> {
    let mut goal = placement.common_dominator(ir, allocation)?;
    // It cannot go above the definitions of its sizes.
    for needed in allocation.op.operands(ir).filter_map(|operand| operand.block(ir)) {
        if placement.dominates(ir, goal, needed) {
            goal = needed;
        }
    }
    let mut position = allocation.op;
    loop {
        let block = position.block(ir)?;
        let region = position.parent_region(ir)?;
        if block == goal || !placement.runs_at_most_once(block) {
            return Some(position);
        }
        if goal.region(ir) == Some(region) {
            return if placement.runs_at_most_once(goal) { goal.last_op(ir) } else { Some(position) };
        }
        match sequential_parent(ir, root, region).filter(|parent| !parent.repeats(ir, region)) {
            Some(parent) => position = *parent,
            None if block.is_entry(ir) => return Some(position),
            None => return region.entry(ir)?.last_op(ir),
        }
    }
}

/// Does the work of [`BufferLoopHoistingPass`] within `root`.
pub fn hoist_buffers_from_loops(rewriter: &mut Rewriter<'_>, root: impl Into<Op>) {
    let root = root.into();
    let escapes = Escapes::new(rewriter, root);
    hoist_from_loops(rewriter, root, &escapes);
}

/// The same, for a part of the op that `escapes` was made for.
pub(crate) fn hoist_from_loops(rewriter: &mut Rewriter<'_>, root: Op, escapes: &Escapes) {
    if !root
        .walk::<Op>(rewriter)
        .any(|op| !op.regions(rewriter).is_empty() && op.is::<AnyRegionBranch>(rewriter))
    {
        return;
    }
    let placement = Placement::with_escapes(rewriter, root, escapes);
    for allocation in placement.allocations() {
        if allocation.frees != Frees::Scattered
            && allocation.is_movable(rewriter)
            && let Some(outermost) = outermost_loop(rewriter, &placement, root, allocation)
        {
            rewriter.move_op(allocation.op, InsertionPoint::Before(outermost));
            if let Frees::Paired(free) = allocation.frees {
                rewriter.move_op(free, InsertionPoint::after(rewriter, outermost));
            }
        }
    }
}

/// The outermost loop whose iterations can all share one buffer.
fn outermost_loop(ir: &Ir, placement: &Placement, root: Op, allocation: &Allocation) -> Option<Op> {
    let mut position = allocation.op;
    let mut outermost = None;
    while let Some(region) = position.parent_region(ir)
        && let Some(parent) = sequential_parent(ir, root, region)
        && position.block(ir).is_some_and(|block| placement.runs_at_most_once(block))
        && allocation.op.operands(ir).all(|operand| operand.region(ir) != Some(region))
    {
        if parent.repeats(ir, region) {
            if !allocation.stays_in(ir, region) {
                break;
            }
            outermost = Some(*parent);
        } else {
            // Such a region is only passed through if that changes neither how often nor how long the buffer exists.
            let bounds_stack = !allocation.is_on_heap && parent.has_trait::<AllocationScope>(ir);
            if bounds_stack || !placement.always_runs(region) {
                break;
            }
        }
        position = *parent;
    }
    outermost
}

/// The op that holds `region`, if it is inside `root` and an allocation may move from the region to before it.
fn sequential_parent(ir: &Ir, root: Op, region: Region) -> Option<AnyRegionBranch> {
    let is_open = |&parent: &Op| {
        parent != root && !parent.has_trait::<IsolatedFromAbove>(ir) && !parent.has_trait::<Terminator>(ir)
    };
    let parent = region.parent(ir).filter(is_open)?.cast::<AnyRegionBranch>(ir)?;
    (!parent.is_parallel(ir)).then_some(parent)
}
