//! Merging a region that is sure to run once into the one around it.

use irdl_ir::prelude::*;

use crate::cf::BranchOp;
use crate::scf::{ExecuteRegionOp, IndexSwitchOp};
use crate::structured::rewrite::{replace_with_body, replace_with_branch};

/// A switch on a constant is its one case.
pub fn taken_case(op: IndexSwitchOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let taken = op.region_for(rewriter, op.arg(rewriter).constant_integer(rewriter)?);
    replace_with_branch(rewriter, *op, taken);
    Some(())
}

/// One block fits anywhere. Several need a region that is known to allow them.
pub fn execute_region(op: ExecuteRegionOp, rewriter: &mut Rewriter<'_>) -> Matched {
    (!op.no_inline(rewriter)).then_some(())?;
    let exits: List<_> = op.yields(rewriter).collect();
    if let Some(block) = op.region(rewriter).single_block(rewriter) {
        return exits.first().map(|_| replace_with_body(rewriter, *op, block, &[]));
    }
    let takes_blocks =
        |parent: &Op| parent.is::<AnyFunctionLike>(rewriter) || parent.is::<ExecuteRegionOp>(rewriter);
    op.parent(rewriter).filter(takes_blocks)?;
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
