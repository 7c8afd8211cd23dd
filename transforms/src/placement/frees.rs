//! `--optimize-allocation-liveness`, which moves frees up.

use irdl_ir::prelude::*;

use super::analysis::only_frees;
use super::{Frees, Placement};

/// Frees each buffer right after its last use, if one block allocates and frees it.
#[irdl_pass(name = "optimize-allocation-liveness")]
#[non_exhaustive]
pub struct OptimizeAllocationLivenessPass;

impl Pass for OptimizeAllocationLivenessPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        free_buffers_early(rewriter, root);
        Ok(())
    }
}

/// Does the work of [`OptimizeAllocationLivenessPass`] within `root`.
pub fn free_buffers_early(rewriter: &mut Rewriter<'_>, root: impl Into<Op>) {
    let placement = Placement::new(rewriter, root);
    move_frees_up(rewriter, &placement);
}

/// The same, for the buffers that `placement` knows. It stays valid.
pub(crate) fn move_frees_up(rewriter: &mut Rewriter<'_>, placement: &Placement) {
    for allocation in placement.allocations() {
        let block = allocation.op.block(rewriter);
        let is_free = |&user: &Op| user.block(rewriter) == block && only_frees(rewriter, user);
        let free = match allocation.frees {
            Frees::Nothing => None,
            Frees::Paired(free) => Some(free),
            // Frees of aliases count as uses, so one that takes the buffer itself may still move up to them.
            Frees::Scattered => allocation.buffer.users(rewriter).find(is_free),
        };
        if let Some(free) = free
            && !allocation.is_captured
            && let Some(region) = free.parent_region(rewriter)
            && let Some(last) = allocation.last.ancestor_in(rewriter, region)
            && last != allocation.op
            && last.block(rewriter) == block
            && last.is_before(rewriter, free)
        {
            rewriter.move_op(free, InsertionPoint::after(rewriter, last));
        }
    }
}
