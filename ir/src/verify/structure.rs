//! The rules that hold for all ops alike: nesting, terminators, branches and dominance.

use super::fields::{verify_fields, verify_repeated_fields};
use super::settled::is_settled_by_form;
use crate::analysis::Dominance;
use crate::analysis::repeats::Repeats;
use crate::context::{Diagnostic, DiagnosticKind, ensure};
use crate::definition::Verified;
use crate::definition::traits::{NoTerminator, Terminator};
use crate::storage::{Block, Ir, Op, Region, Visit};
use crate::support::limits;

/// Checks the shapes of ops, and lists those that need more checks than that.
#[derive(Default)]
pub(super) struct ShapeChecker {
    /// The forms that have passed, each with whether it settles an op's semantics, once that has been asked.
    passed: Repeats<Option<bool>>,
    /// The walk over the ops so far, without those that are known to be valid.
    pub unsettled: Vec<Visit>,
}

impl ShapeChecker {
    /// Finds the first op of the wrong shape in `root`, which is `depth` deep, apart from those inside `skipped`.
    pub fn verify(
        &mut self,
        root: Op,
        ir: &Ir,
        mut depth: usize,
        skipped: Option<Op>,
    ) -> Result<(), (Op, Diagnostic)> {
        if root.regions(ir).is_empty() {
            return self.verify_leaf(root, ir, depth + 1);
        }
        let mut walk = root.visits(ir);
        while let Some(visit) = walk.next() {
            match visit {
                Visit::Enter(op) if op.regions(ir).is_empty() => {
                    self.verify_leaf(op, ir, depth + 1)?;
                    // The next step only leaves this op.
                    walk.next();
                    continue;
                }
                Visit::Enter(op) => {
                    depth += 1;
                    ir.load_inside(op);
                    self.verify_op(op, ir, depth)?;
                    if Some(op) == skipped {
                        walk.skip_regions();
                    }
                }
                Visit::Leave(_) => depth -= 1,
            }
            self.unsettled.push(visit);
        }
        Ok(())
    }

    #[inline]
    fn verify_leaf(&mut self, op: Op, ir: &Ir, depth: usize) -> Result<(), (Op, Diagnostic)> {
        let is_settled = self.verify_op(op, ir, depth)?;
        if !is_settled || !op.has_operands_plainly_before(ir) {
            self.unsettled.extend([Visit::Enter(op), Visit::Leave(op)]);
        }
        Ok(())
    }

    /// Returns whether an earlier op's checks also hold for the semantics of this one.
    #[inline(always)]
    fn verify_op(&mut self, op: Op, ir: &Ir, depth: usize) -> Result<bool, (Op, Diagnostic)> {
        let at_op = |error| (op, super::invalid_op(op, ir, error));
        verify_depth(depth).map_err(at_op)?;
        let mut is_settled = false;
        if let Some(settles) = self.passed.get(ir, op) {
            is_settled = *settles.get_or_insert_with(|| is_settled_by_form(op, ir));
            verify_repeated_fields(op, ir).map_err(at_op)?;
        } else if op.is_registered(ir) {
            verify_fields(op, ir).map_err(at_op)?;
            self.passed.note(ir, op, None);
        }
        verify_control_flow(op, ir).map_err(at_op)?;
        Ok(is_settled)
    }
}

#[inline]
fn verify_depth(depth: usize) -> Verified {
    // The parser's limit, and the module that it adds around a file.
    if depth > limits::NESTING + 2 {
        let message = format!("is nested more than {} regions deep", limits::NESTING);
        return Err(Diagnostic::error(message).with_kind(DiagnosticKind::Limit));
    }
    Ok(())
}

#[inline]
fn verify_control_flow(op: Op, ir: &Ir) -> Verified {
    op.regions(ir).iter().try_for_each(|&region| verify_blocks(region, ir))?;
    if op.next_op(ir).is_some() {
        ensure!(
            !op.has_trait::<Terminator>(ir) && op.successors(ir).len() == 0,
            "must be the last op in its block"
        );
    } else if let Some(block) = op.block(ir) {
        ensure!(
            op.may_be_terminator(ir) || !needs_terminator(block, ir),
            "ends a block, but is not a terminator"
        );
        ensure!(
            op.successors(ir).all(|target| target.region(ir) == block.region(ir)),
            "branches out of its region"
        );
    }
    Ok(())
}

fn verify_blocks(region: Region, ir: &Ir) -> Verified {
    for block in region.blocks(ir) {
        ensure!(
            block.first_op(ir).is_some() || !needs_terminator(block, ir),
            "has an empty block, which needs at least a terminator"
        );
        ensure!(
            !block.is_entry(ir) || block.incoming(ir).next().is_none(),
            "has a region whose first block is the target of a branch"
        );
    }
    Ok(())
}

/// Only a region's single block may do without one, and only if its op allows that or is not known.
fn needs_terminator(block: Block, ir: &Ir) -> bool {
    let is_alone = block.is_entry(ir) && block.next_block(ir).is_none();
    if !is_alone {
        return true;
    }
    block.parent(ir).is_some_and(|op| op.is_registered(ir) && !op.has_trait::<NoTerminator>(ir))
}

#[inline]
pub(super) fn verify_dominance(op: Op, ir: &Ir, dominance: &mut Dominance) -> Verified {
    if op.has_operands_plainly_before(ir) {
        return Ok(());
    }
    for (index, value) in op.operands(ir).enumerate() {
        if !dominance.value_dominates(ir, value, op)
            && op.block(ir).is_some_and(|block| dominance.is_reachable(ir, block))
        {
            let error = op
                .error(ir, format!("uses operand #{index} where it is not defined on every path"))
                .with_kind(DiagnosticKind::InvalidIr);
            return Err(error.note(value.location(ir), "the operand is defined here"));
        }
    }
    Ok(())
}
