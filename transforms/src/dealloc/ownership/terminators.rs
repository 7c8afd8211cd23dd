//! Ending a block: freeing what it owns, and passing on the rest.
//!
//! ```text
//! %owned = bufferization.dealloc (%a, %b) if (%true, %true) retain (%view)
//! cf.br ^next(%view, %owned)
//! ```
//!
//! Each way out *retains* the buffers that it forwards and those that are live after it. Whatever allocation one of
//! them shows is not freed, and the flag that goes with that buffer makes the next block its owner.

use foldhash::HashMap;
use irdl_dialects::arith::SelectOp;
use irdl_dialects::bufferization::DeallocOp;
use irdl_dialects::cf::{BranchOp, CondBranchOp};
use irdl_ir::prelude::*;

use super::flags::append_operands;
use super::state::base_buffer;
use super::{Deallocator, Ownership, Returns, buffers, in_retained_order};
use crate::buffer_flow::is_buffer;
use crate::dealloc::{and, not};

/// Buffers, each with the `i1` that says whether it is owned.
type Retained = Vec<(Value, Value)>;

impl Deallocator {
    /// The insertion point must be before `op`, the last op of the current block.
    pub(super) fn terminator(&mut self, rewriter: &mut Rewriter<'_>, op: Op) -> Verified {
        if let Some(branch) = op.cast::<CondBranchOp>(rewriter) {
            self.conditional_branch(rewriter, branch);
        } else if let Some(branch) = op.cast::<AnyBranch>(rewriter) {
            self.branch(rewriter, branch);
        } else if let Some(forwarded) = self.flags.forwarded(op) {
            self.leave(rewriter, forwarded, Vec::new());
        } else if op.successors(rewriter).len() > 0 {
            let takes_buffers =
                |block: Block| block.arguments(rewriter).any(|value| is_buffer(rewriter, value));
            if self.state.may_own_any() || op.successors(rewriter).any(takes_buffers) {
                return Err(
                    op.error(rewriter, "cannot pass on buffers, because it does not implement `Branch`")
                );
            }
        } else if op.parent(rewriter).is_some_and(|parent| parent.is::<AnyFunctionLike>(rewriter)) {
            self.leave_function(rewriter, op);
        } else if self.state.may_own_any() {
            let is_local = |value: Value| {
                is_buffer(rewriter, value) && value.region(rewriter) == op.parent_region(rewriter)
            };
            let keeps_buffers =
                op.walk::<Op>(rewriter).flat_map(|user| user.operands(rewriter)).any(is_local);
            if keeps_buffers || !op.may_be_terminator(rewriter) {
                return Err(op
                    .error(
                        rewriter,
                        "ends a block whose buffers can be neither freed before it nor passed on",
                    )
                    .help("allocate them outside the region"));
            }
            self.free_all_but(rewriter, &[]);
        }
        Ok(())
    }

    fn free_all_but(&mut self, rewriter: &mut Rewriter<'_>, kept: &[Value]) -> Retained {
        let (memrefs, conditions) = self.state.freed(rewriter);
        free(rewriter, &memrefs, &conditions, kept)
    }

    /// Later blocks read a buffer's ownership as the block that defines it left it.
    fn settle(&mut self, ir: &Ir, terminator: Op, retained: impl IntoIterator<Item = (Value, Value)>) {
        for (buffer, owned) in
            retained.into_iter().filter(|(buffer, _)| buffer.block(ir) == terminator.block(ir))
        {
            self.state.set_ownership(buffer, Ownership::Unique(owned));
        }
    }

    /// Ends a block that has one way out, which takes the `forwarded` operands and needs the `live` buffers.
    fn leave(&mut self, rewriter: &mut Rewriter<'_>, forwarded: Uses, live: Vec<Value>) {
        let mut kept = buffers(rewriter, forwarded.clone().values(rewriter));
        kept.extend(live);
        let retained = self.free_all_but(rewriter, &kept);
        pass_ownership(rewriter, forwarded.clone(), &retained);
        self.settle(rewriter, forwarded.op(), retained);
    }

    fn leave_function(&mut self, rewriter: &mut Rewriter<'_>, op: Op) {
        if matches!(self.returns, Returns::Flagged) {
            return self.leave(rewriter, op.operand_uses(rewriter), Vec::new());
        }
        for operand in op.uses_where(rewriter, |ty| ty.is::<BaseMemRefType>(rewriter)) {
            #[cfg(feature = "stencil")]
            if matches!(&self.returns, Returns::OwnedAt(positions) if !positions.contains(&operand.index())) {
                continue;
            }
            let owned = self.state.owned(rewriter, operand.value(rewriter));
            rewriter.set_operand(operand, owned);
        }
        self.free_all_but(rewriter, &buffers(rewriter, op.operands(rewriter)));
    }

    /// The buffers that one edge needs: those that it forwards, and then those that are live after it.
    fn needed(&self, ir: &Ir, forwarded: Uses, successor: Block) -> List<Value> {
        let mut needed = buffers(ir, forwarded.values(ir));
        needed.extend(self.live_in(ir, successor));
        needed
    }

    /// Each side gets a `dealloc` that does nothing unless that side is taken.
    fn conditional_branch(&mut self, rewriter: &mut Rewriter<'_>, op: CondBranchOp) {
        let (memrefs, owned) = self.state.freed(rewriter);
        let taken = op.condition(rewriter);
        let side = |rewriter: &mut Rewriter<'_>, is_taken: Value, kept: List<Value>| {
            let conditions: List<Value> = owned.iter().map(|&owned| and(rewriter, owned, is_taken)).collect();
            free(rewriter, &memrefs, &conditions, &kept)
        };
        let kept = self.needed(rewriter, op.true_dest_operands_uses(rewriter), op.true_dest(rewriter));
        let if_true = side(rewriter, taken, kept);
        let not_taken = if memrefs.is_empty() { taken } else { not(rewriter, taken) };
        let kept = self.needed(rewriter, op.false_dest_operands_uses(rewriter), op.false_dest(rewriter));
        let mut if_false = side(rewriter, not_taken, kept);
        pass_ownership(rewriter, op.true_dest_operands_uses(rewriter), &if_true);
        pass_ownership(rewriter, op.false_dest_operands_uses(rewriter), &if_false);
        // A buffer that is live on both sides is owned as the side that is taken says.
        let on_both: HashMap<Value, Value> = if_true.iter().copied().collect();
        for (buffer, owned) in if_false.iter_mut() {
            if buffer.block(rewriter) == op.block(rewriter)
                && let Some(&other) = on_both.get(buffer)
            {
                *owned = SelectOp::builder(taken, other, *owned).build(rewriter).result(rewriter);
            }
        }
        self.settle(rewriter, *op, if_true.into_iter().chain(if_false));
    }

    /// With several successors, the block keeps what any of them needs, and a new block on each edge frees
    /// what that one does not.
    fn branch(&mut self, rewriter: &mut Rewriter<'_>, op: AnyBranch) {
        let edges: Vec<(Uses, Block)> =
            op.all_forwarded_operands(rewriter).into_iter().zip(op.successors(rewriter)).collect();
        if let [(forwarded, successor)] = &*edges {
            return self.leave(rewriter, forwarded.clone(), self.live_in(rewriter, *successor));
        }
        let needs: Vec<List<Value>> = edges
            .iter()
            .map(|(forwarded, successor)| self.needed(rewriter, forwarded.clone(), *successor))
            .collect();
        let kept = in_retained_order(rewriter, needs.iter().flatten().copied());
        let retained = self.free_all_but(rewriter, &kept);
        if kept.is_empty() {
            return;
        }
        let Some(region) = op.parent_region(rewriter) else { return };
        let memrefs: List<Value> = kept.iter().map(|&buffer| base_buffer(rewriter, buffer)).collect();
        let conditions: List<Value> = retained.iter().map(|&(_, owned)| owned).collect();
        for (index, ((forwarded, successor), needed)) in edges.into_iter().zip(needs).enumerate() {
            let values: List<Value> = forwarded.clone().values(rewriter).collect();
            let edge = rewriter.create_block(region, &forwarded.types(rewriter));
            rewriter.set_successor(*op, index, edge);
            rewriter.at(InsertionPoint::End(edge), |rewriter| {
                let retained = free(rewriter, &memrefs, &conditions, &needed);
                let jump = BranchOp::builder(&values, successor).build(rewriter);
                pass_ownership(rewriter, jump.dest_operands_uses(rewriter), &retained);
            });
        }
        self.settle(rewriter, *op, retained);
    }
}

fn free(rewriter: &mut Rewriter<'_>, memrefs: &[Value], conditions: &[Value], kept: &[Value]) -> Retained {
    if memrefs.is_empty() && kept.is_empty() {
        return Vec::new();
    }
    let op = DeallocOp::builder(memrefs, conditions, kept).build(rewriter);
    kept.iter().copied().zip(op.updated_conditions(rewriter)).collect()
}

/// `retained` starts with the buffers of `forwarded`.
fn pass_ownership(rewriter: &mut Rewriter<'_>, forwarded: Uses, retained: &Retained) {
    let count = buffers(rewriter, forwarded.clone().values(rewriter)).len();
    let flags: List<Value> = retained.iter().take(count).map(|&(_, owned)| owned).collect();
    append_operands(rewriter, forwarded, &flags);
}
