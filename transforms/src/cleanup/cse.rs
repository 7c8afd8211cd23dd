//! `--cse`: common subexpression elimination.
//!
//! ```text
//! %a = arith.addi %x, %y : i32
//! %b = arith.addi %y, %x : i32    // has the signature of %a, which dominates it
//! %c = arith.muli %b, %b : i32    // so this uses %a instead
//! ```
//!
//! One walk goes down the dominator tree, and into regions. The invariant is that its table holds only ops that dominate
//! the present one, and whose results that op may use: leaving a block undoes what the block added. Two ops with equal
//! [signatures](Signature) and no effects compute the same, so the later one can give way to the earlier one. Its users
//! are visited afterwards, and may then turn out equal in their turn.
//!
//! An op that reads memory computes the same only if that memory is unchanged. There is no alias analysis, so any
//! write in between rules it out, and only ops of one block are compared. In a program whose tensors may show memory,
//! an op that uses a tensor counts as such a read.

use foldhash::HashMap;
use irdl_ir::prelude::*;

use super::known_ops::KnownOps;
use super::signature::Signature;
use super::tensor_uses::{TensorUses, must_keep_buffers_apart};

/// Replaces an op with an equal one that dominates it, and erases ops that are dead.
///
/// An op that reads memory is replaced only within its block, when nothing between the two may write.
#[irdl_pass(name = "cse", title = "CSE")]
#[non_exhaustive]
pub struct CsePass;

impl Pass for CsePass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let parts = op.independent_parts(rewriter);
        let tensors = TensorUses::of(op, rewriter);
        let start = || Elimination { tensors, ..Elimination::default() };
        rewriter.for_each_isolated_with(&parts, &mut start(), start, Elimination::run);
        Ok(())
    }

    fn is_local(&self) -> bool {
        true
    }
}

#[derive(Default)]
struct Elimination {
    known: KnownOps,
    /// Ops are erased at the end, as in MLIR, so an op that only dead ones use stays.
    dead_ops: Vec<Op>,
    /// Room for the two signatures that are compared, kept to save allocations.
    signatures: [Signature; 2],
    tensors: TensorUses,
}

impl Elimination {
    fn run(&mut self, op: Op, rewriter: &mut Rewriter<'_>) {
        for region in List::from(op.regions(rewriter)) {
            self.visit_region(region, rewriter);
        }
        for dead in self.dead_ops.drain(..) {
            rewriter.erase_op(dead);
        }
    }

    /// Visits the regions of `op`, with an empty table if the ops outside cannot stand in for those inside.
    fn visit_regions(&mut self, op: Op, rewriter: &mut Rewriter<'_>) {
        let is_isolated = op.has_trait::<IsolatedFromAbove>(rewriter)
            || op.has_trait::<AltersNestedOps>(rewriter)
            || op.has_trait::<SymbolTable>(rewriter)
            || !op.is_registered(rewriter);
        let outer = is_isolated.then(|| std::mem::take(&mut self.known));
        for region in List::from(op.regions(rewriter)) {
            self.visit_region(region, rewriter);
        }
        if let Some(outer) = outer {
            self.known = outer;
        }
    }

    /// Visits the reachable blocks, each after its dominators and with only their ops in the table.
    fn visit_region(&mut self, region: Region, rewriter: &mut Rewriter<'_>) {
        let Some(entry) = region.entry(rewriter) else { return };
        let outside = self.known.scope();
        if entry.next_block(rewriter).is_none() {
            self.visit_block(entry, rewriter);
            return self.known.return_to(outside);
        }
        let mut dominance = Dominance::new();
        let mut children = HashMap::<Block, List<Block>>::default();
        for block in region.blocks(rewriter) {
            if let Some(parent) = dominance.immediate_dominator(rewriter, block) {
                children.entry(parent).or_default().push(block);
            }
        }
        let mut pending = List::from([(entry, outside)]);
        while let Some((block, scope)) = pending.pop() {
            self.known.return_to(scope);
            self.visit_block(block, rewriter);
            let inside = self.known.scope();
            pending.extend(children.remove(&block).into_iter().flatten().map(|child| (child, inside)));
        }
        self.known.return_to(outside);
    }

    fn visit_block(&mut self, block: Block, rewriter: &mut Rewriter<'_>) {
        // The first read since anything may have been written. All reads after it see the same memory.
        let mut first_read = None;
        let mut next = block.first_op(rewriter);
        while let Some(op) = next {
            next = op.next_op(rewriter);
            if !op.regions(rewriter).is_empty() {
                self.visit_regions(op, rewriter);
            }
            if op.is_dead(rewriter) {
                self.dead_ops.push(op);
                continue;
            }
            let is_pure = op.has_no_effects(rewriter);
            if is_pure && !self.tensors.may_be_read_from_memory(op, rewriter) {
                self.merge(op, rewriter, |_, _| true);
            } else if is_pure || only_reads(op, rewriter) {
                let first = *first_read.get_or_insert(op);
                self.merge(op, rewriter, |ir, earlier| earlier == first || first.is_before(ir, earlier));
            } else if first_read.is_some()
                && !op.all_effects(rewriter, |_, effect| effect.kind != EffectKind::Write)
            {
                first_read = None;
            }
        }
    }

    /// Replaces `op` with an equal one that `still_holds` accepts, or else makes it known.
    fn merge(&mut self, op: Op, rewriter: &mut Rewriter<'_>, still_holds: impl Fn(&Ir, Op) -> bool) {
        let has_branches = |region: &Region| region.blocks(rewriter).nth(1).is_some();
        if op.result_count(rewriter) == 0
            || op.may_be_terminator(rewriter)
            || op.regions(rewriter).iter().any(has_branches)
        {
            return;
        }
        let [own, other] = &mut self.signatures;
        let is_leaf = op.regions(rewriter).is_empty();
        let is_partial = is_leaf || own.outline(op, rewriter);
        let digest = if is_leaf { Signature::digest_of_leaf(op, rewriter) } else { own.digest() };
        let Some(earlier) = self.known.earlier_or_add(digest, op) else { return };
        // Equal digests prove nothing, so the whole signatures are compared.
        if is_partial {
            own.describe(op, rewriter);
        }
        other.describe(earlier, rewriter);
        if own != other || !still_holds(rewriter, earlier) {
            return self.known.replace(digest, op);
        }
        if self.tensors.needs_own_buffer(op, rewriter) || must_keep_buffers_apart(earlier, op, rewriter) {
            return self.known.replace(digest, op);
        }
        for index in 0..op.result_count(rewriter) {
            rewriter.replace_all_uses(op.result_at(rewriter, index), earlier.result_at(rewriter, index));
        }
        if earlier.location(rewriter) == Location::UNKNOWN {
            rewriter.set_op_location(earlier, op.location(rewriter));
        }
        self.dead_ops.push(op);
    }
}

/// Whether the op itself reads memory, and neither it nor the ops that it runs do anything else.
fn only_reads(op: Op, ir: &Ir) -> bool {
    op.own_effects(ir).is_some_and(|effects| !effects.is_empty())
        && op.all_effects(ir, |_, effect| effect.kind == EffectKind::Read)
}
