//! Puts a copy of a function's body in the place of one call.
//!
//! A function gives its stack memory back when it returns, and a copy of its body does not:
//!
//! ```text
//! scf.for %i = %c0 to %many step %c1 {
//!   %scratch = memref.alloca() : memref<1024xf32>   // was in the callee, and would now pile up
//! }
//! ```
//!
//! So such a copy goes into a scope of its own, unless it runs once and is one of few.

use foldhash::HashMap;

use super::body::{Body, is_stack_frame};
use super::locations::CallSites;
use crate::context::{Location, Type};
use crate::interfaces::{AnyCallLike, AnyHoldsBranches, AnyScopedAllocation};
use crate::rewrite::{InsertionPoint, Mapping, Rewriter};
use crate::storage::{Block, Ir, Op, Region, Use, Value};
use crate::support::List;
use crate::verify::moved::{are_valid_with_users, is_valid_in_place};

/// How many callees may add their stack memory to one frame.
const MOST_MERGED_FRAMES: usize = 4;

#[derive(Default)]
pub(super) struct Splicer {
    call_sites: CallSites,
    /// For each op that gives the stack back, how many callees have added to what it holds.
    merged_frames: HashMap<Op, usize>,
}

/// How a body takes the place of a call.
#[derive(Clone, Copy)]
pub(super) enum Plan {
    /// Its ops go before the call.
    Ops,
    /// They go there inside an op that gives their stack memory back.
    Scope(AnyScopedAllocation),
    /// Its blocks join those of the region that this op holds.
    Blocks(AnyHoldsBranches),
}

impl Splicer {
    /// How `body` can take the place of `call`, if it can.
    pub fn plan(&mut self, call: AnyCallLike, body: &Body, is_in_recursion: bool, ir: &Ir) -> Option<Plan> {
        let is_straight = body.is_straight(ir);
        let plan = if is_straight { Plan::Ops } else { Plan::Blocks(call.parent(ir)?.cast(ir)?) };
        let Some(allocation) = body.stack_allocation else { return Some(plan) };
        if !is_in_recursion && self.merge_frame(call, ir) {
            return Some(plan);
        }
        if is_straight { allocation.cast(ir).map(Plan::Scope) } else { None }
    }

    /// Whether the callee's stack memory may last until the frame around `call` ends. If so, it is counted.
    fn merge_frame(&mut self, call: AnyCallLike, ir: &Ir) -> bool {
        let mut regions = std::iter::successors(call.parent_region(ir), |region| region.parent_region(ir));
        let region = regions.find(|region| region.parent(ir).is_some_and(|op| is_stack_frame(op, ir)));
        let Some(entry) = region.and_then(|region| region.entry(ir)) else { return false };
        let Some(frame) = entry.parent(ir) else { return false };
        let merged = self.merged_frames.entry(frame).or_default();
        if *merged == MOST_MERGED_FRAMES || call.may_repeat_in(ir, entry) {
            return false;
        }
        *merged += 1;
        true
    }

    /// Replaces `call`, and returns the calls in the copy. If the copy is not valid there, nothing changes.
    pub fn splice(
        &mut self,
        call: AnyCallLike,
        body: &Body,
        plan: Plan,
        rewriter: &mut Rewriter<'_>,
    ) -> Option<Vec<AnyCallLike>> {
        rewriter.position_before(call);
        let site = call.location(rewriter);
        let copies = match plan {
            Plan::Ops => splice_ops(call, body, None, rewriter)?,
            Plan::Scope(allocation) => splice_ops(call, body, Some(allocation), rewriter)?,
            Plan::Blocks(holder) => splice_blocks(call, body, holder, rewriter)?,
        };
        for &copy in &copies {
            self.relocate(copy, site, rewriter);
        }
        Some(copies.into_iter().filter_map(|copy| copy.cast(rewriter)).collect())
    }

    fn relocate(&mut self, op: Op, site: Location, rewriter: &mut Rewriter<'_>) {
        let location = self.call_sites.join(rewriter, op.location(rewriter), site);
        rewriter.set_op_location(op, location);
        let blocks: List<Block> =
            op.regions(rewriter).iter().flat_map(|region| region.blocks(rewriter)).collect();
        for block in blocks {
            for index in 0..block.argument_count(rewriter) {
                let own = block.argument(rewriter, index).location(rewriter);
                let location = self.call_sites.join(rewriter, own, site);
                rewriter.set_argument_location(block, index, location);
            }
        }
    }
}

/// Whether `call` stands directly in an op like its function, where no verifier can tell a copy from the original.
fn is_in_like_place(call: AnyCallLike, body: &Body, ir: &Ir) -> bool {
    call.parent(ir).is_some_and(|parent| std::ptr::eq(parent.definition(ir), body.function.definition(ir)))
}

fn with_nested(ops: &[Op], ir: &Ir) -> Vec<Op> {
    ops.iter().flat_map(|op| op.walk::<Op>(ir)).collect()
}

/// Inlines a body of one block, and returns all ops of the copy.
fn splice_ops(
    call: AnyCallLike,
    body: &Body,
    scope: Option<AnyScopedAllocation>,
    rewriter: &mut Rewriter<'_>,
) -> Option<Vec<Op>> {
    let arguments = call.call_arguments(rewriter).values(rewriter);
    let mut mapping: Mapping = body.entry.arguments(rewriter).zip(arguments).collect();
    let previous = call.previous_op(rewriter);
    let exit = rewriter.clone_ops(body.entry, InsertionPoint::Before(*call), &mut mapping)?;
    let mut results: List<Value> = exit.operands(rewriter).collect();
    rewriter.erase_op(exit);

    let backwards = std::iter::successors(call.previous_op(rewriter), |op| op.previous_op(rewriter));
    let mut added: Vec<Op> = backwards.take_while(|&op| Some(op) != previous).collect();
    added.reverse();
    let copies = with_nested(&added, rewriter);
    if let Some(allocation) = scope {
        let scope = allocation.enclose_in_scope(rewriter, &added, &results);
        results = scope.result_values(rewriter).collect();
        added = vec![scope];
    }

    let needs_check = scope.is_some() || !is_in_like_place(call, body, rewriter);
    if needs_check {
        let are_valid = copies.iter().all(|&copy| is_valid_in_place(copy, rewriter));
        if !are_valid || !replace_indices(*call, &results, rewriter) {
            added.into_iter().rev().for_each(|op| rewriter.erase_op(op));
            return None;
        }
    }
    rewriter.replace_op(call, &results);
    Some(copies)
}

/// Replaces the results of `call` that are indices, unless one of their users objects to where the new one comes from.
fn replace_indices(call: Op, results: &[Value], rewriter: &mut Rewriter<'_>) -> bool {
    let mut replaced: Vec<(Use, Value)> = Vec::new();
    for (index, &new) in results.iter().enumerate() {
        let old = call.result_at(rewriter, index);
        if old.ty(rewriter).is_index() {
            replaced.extend(old.uses(rewriter).map(|operand| (operand, old)));
            rewriter.replace_all_uses(old, new);
        }
    }
    if are_valid_with_users(replaced.iter().map(|(operand, _)| operand.op()), rewriter) != Some(false) {
        return true;
    }
    replaced.into_iter().for_each(|(operand, old)| rewriter.set_operand(operand, old));
    false
}

/// Inlines a body of any blocks, and returns all ops of the copy but its returns, which become jumps.
fn splice_blocks(
    call: AnyCallLike,
    body: &Body,
    holder: AnyHoldsBranches,
    rewriter: &mut Rewriter<'_>,
) -> Option<Vec<Op>> {
    let tail = call.block(rewriter)?;
    let region = tail.region(rewriter)?;
    let mut mapping = Mapping::new();
    rewriter.clone_blocks(body.region, region, &mut mapping);
    let blocks: Vec<Block> = body.region.blocks(rewriter).map(|block| mapping.block(block)).collect();
    let entry = mapping.block(body.entry);
    for (index, operand) in call.call_arguments(rewriter).enumerate() {
        rewriter.replace_all_uses(entry.argument(rewriter, index), operand.value(rewriter));
    }
    rewriter.erase_arguments(entry, |_| true);

    let returns: Vec<Op> =
        body.exits.iter().filter_map(|&exit| mapping.block(exit).last_op(rewriter)).collect();
    let ops = blocks.iter().flat_map(|block| block.ops(rewriter));
    let is_return = |op: Op| op.next_op(rewriter).is_none() && body.function.is_return(rewriter, op);
    let added: Vec<Op> = ops.filter(|&op| !is_return(op)).collect();
    let copies = with_nested(&added, rewriter);
    if !is_in_like_place(call, body, rewriter)
        && !copies.iter().all(|&copy| is_valid_in_place(copy, rewriter))
    {
        rewriter.erase_blocks(&blocks);
        return None;
    }

    let head = split_off_head(*call, tail, region, rewriter);
    rewriter.at(InsertionPoint::End(head), |rewriter| holder.create_jump(rewriter, entry, &[]));
    for block in blocks {
        rewriter.move_block(block, region, Some(tail));
    }
    for exit in returns {
        let values: List<Value> = exit.operands(rewriter).collect();
        rewriter.at(InsertionPoint::Before(exit), |rewriter| holder.create_jump(rewriter, tail, &values));
        rewriter.erase_op(exit);
    }
    let types: List<Type> = call.result_types(rewriter).collect();
    let results: List<Value> = types.into_iter().map(|ty| rewriter.add_argument(tail, ty)).collect();
    rewriter.replace_op(call, &results);
    Some(copies)
}

/// Gives the arguments and the predecessors of `tail`, and its ops before `call`, to a new block before it.
///
/// Calls are inlined from first to last, so moving the ops after the call instead would move them again and again.
fn split_off_head(call: Op, tail: Block, region: Region, rewriter: &mut Rewriter<'_>) -> Block {
    let head = rewriter.create_block(region, &tail.argument_types(rewriter));
    rewriter.move_block(head, region, Some(tail));
    for index in 0..tail.argument_count(rewriter) {
        let old = tail.argument(rewriter, index);
        let new = head.argument(rewriter, index);
        rewriter.set_argument_location(head, index, old.location(rewriter));
        rewriter.replace_all_uses(old, new);
        if let Some(name) = rewriter.ir.value_names.remove(&old) {
            rewriter.ir.value_names.insert(new, name);
        }
    }
    rewriter.erase_arguments(tail, |_| true);
    for (branch, index) in tail.incoming(rewriter).collect::<List<_>>() {
        rewriter.set_successor(branch, index, head);
    }
    while let Some(op) = tail.first_op(rewriter)
        && op != call
    {
        rewriter.move_op(op, InsertionPoint::End(head));
    }
    head
}
