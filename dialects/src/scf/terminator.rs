//! Ending a region with values.

use irdl_ir::prelude::*;

use super::{ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp};

/// Ends a region, and hands values to the op around it.
#[irdl_op(name = "scf.yield", traits(Pure, Terminator, HasParent<ForOp, IfOp, WhileOp, IndexSwitchOp, ExecuteRegionOp>),
    format(attr-dict ($results^ ":" type($results))?))]
pub struct YieldOp {
    /// The enclosing op's results, or what its next iteration starts from.
    results: Vec<Operand<AnyType>>,
}

impl YieldOp {
    /// Adds a block to `region`, lets `fill` create its ops from its arguments, and yields what that returns.
    pub fn build_block(
        rewriter: &mut Rewriter<'_>,
        region: Region,
        argument_types: &[Type],
        fill: impl FnOnce(&mut Rewriter<'_>, &[Value]) -> List<Value>,
    ) -> Self {
        rewriter.build_block(region, argument_types, |rewriter, arguments| {
            let values = fill(rewriter, arguments);
            Self::builder(&values).build(rewriter)
        })
    }
}
