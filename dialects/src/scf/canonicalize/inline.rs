//! Merging a region that is sure to run once into the one around it.

use irdl_ir::prelude::*;

use crate::cf::BranchOp;
use crate::control_flow::rewrite::{replace_with_body, replace_with_branch};
use crate::scf::{ExecuteRegionOp, IndexSwitchOp};

/// A switch on a constant is its one case.
pub fn taken_case(op: IndexSwitchOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let taken = op.region_for(rewriter, op.arg(rewriter).constant_integer(rewriter)?);
    replace_with_branch(rewriter, *op, taken);
    Some(())
}

/// Puts the region's ops in place of the op, since they run exactly once.
///
/// One block fits anywhere. Several need a region that is known to allow them: the block around is split at the op, its
/// first half jumps to the region's entry, and each `scf.yield` jumps to the second half.
pub fn execute_region(op: ExecuteRegionOp, rewriter: &mut Rewriter<'_>) -> Matched {
    if op.no_inline(rewriter) {
        return None;
    }
    let exits: List<_> = op.yields(rewriter).collect();
    if let Some(block) = op.region(rewriter).single_block(rewriter) {
        if exits.is_empty() {
            return None;
        }
        replace_with_body(rewriter, *op, block, &[]);
        return Some(());
    }
    let parent = op.parent(rewriter)?;
    if !parent.is::<AnyFunctionLike>(rewriter) && !parent.is::<ExecuteRegionOp>(rewriter) {
        return None;
    }
    let before = op.block(rewriter)?;
    let outer = op.parent_region(rewriter)?;
    let blocks: List<Block> = op.region(rewriter).blocks(rewriter).collect();
    let after = rewriter.split_block_before(*op);

    rewriter.at(InsertionPoint::End(before), |rewriter| BranchOp::builder(&[], blocks[0]).build(rewriter));
    blocks.into_iter().for_each(|block| rewriter.move_block(block, outer, Some(after)));
    for exit in exits {
        rewriter.position_before(exit);
        BranchOp::builder(&exit.results(rewriter), after).build(rewriter);
        rewriter.erase_op(exit);
    }
    let types: List<Type> = op.result_types(rewriter).collect();
    let arguments: List<Value> = types.into_iter().map(|ty| rewriter.add_argument(after, ty)).collect();
    rewriter.replace_op(op, &arguments);
    Some(())
}
