//! The rules that hold for all ops alike: nesting, terminators, branches and dominance.

use super::fields::{verify_fields, verify_repeated_fields};
use crate::analysis::Dominance;
use crate::analysis::repeats::Repeats;
use crate::context::{Diagnostic, DiagnosticKind, ensure};
use crate::definition::Verified;
use crate::definition::traits::{NoTerminator, Terminator};
use crate::storage::{Block, Ir, Op, Region, Visit};
use crate::support::limits;

/// Finds the first op of the wrong shape in `root`, which is `depth` deep, apart from those inside `skipped`.
pub(super) fn verify_shapes(
    root: Op,
    ir: &Ir,
    mut depth: usize,
    skipped: Option<Op>,
    repeats: &mut Repeats,
) -> Result<(), (Op, Diagnostic)> {
    let mut walk = root.visits(ir);
    while let Some(visit) = walk.next() {
        let Visit::Enter(op) = visit else {
            depth -= 1;
            continue;
        };
        depth += 1;
        verify_shape(op, ir, depth, repeats).map_err(|error| (op, super::invalid_op(op, ir, error)))?;
        if Some(op) == skipped {
            walk.skip_regions();
        }
    }
    Ok(())
}

#[inline]
fn verify_shape(op: Op, ir: &Ir, depth: usize, repeats: &mut Repeats) -> Verified {
    // The parser's limit, and the module that it adds around a file.
    if depth > limits::NESTING + 2 {
        let message = format!("is nested more than {} regions deep", limits::NESTING);
        return Err(Diagnostic::error(message).with_kind(DiagnosticKind::Limit));
    }
    if repeats.earlier(ir, op).is_some() {
        verify_repeated_fields(op, ir)?;
    } else if op.is_registered(ir) {
        verify_fields(op, ir)?;
        repeats.note(ir, op);
    }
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
