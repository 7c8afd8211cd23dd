//! Lets a function take in the blocks of another.

use irdl_ir::prelude::*;

use super::{BranchOp, ControlFlowDialect};
use crate::func::FuncOp;

/// [`add_dialects`](crate::add_dialects) attaches this, so that `func` can be built without `cf`.
impl HoldsBranches<ControlFlowDialect> for FuncOp {
    fn create_jump(self, rewriter: &mut Rewriter<'_>, destination: Block, arguments: &[Value]) {
        BranchOp::builder(arguments, destination).build(rewriter);
    }
}
