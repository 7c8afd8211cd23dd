//! `--linalg-fuse-elementwise-ops`.

mod operands;
mod tree;

use irdl_dialects::linalg::{AnyStructured, GenericOp};
use irdl_ir::prelude::*;
#[cfg(feature = "pipeline")]
pub(crate) use {
    operands::redirect_size_queries,
    tree::{Candidate, fuse_producers},
};

/// Merges each elementwise `linalg.generic` on tensors into the one that reads its result, if no other op does.
#[irdl_pass(name = "linalg-fuse-elementwise-ops")]
#[non_exhaustive]
pub struct LinalgFuseElementwiseOpsPass;

impl Pass for LinalgFuseElementwiseOpsPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        fuse_elementwise_ops(rewriter, root)
    }
}

/// Does what [`LinalgFuseElementwiseOpsPass`] does.
pub fn fuse_elementwise_ops(rewriter: &mut Rewriter<'_>, root: Op) -> Result<(), Diagnostic> {
    rewriter.with_tensor_hazards_of(root, |rewriter| {
        // A `library_call` would no longer do what the op does.
        let is_open =
            |ir: &Ir, op: Op| op.cast::<GenericOp>(ir).is_some_and(|op| op.library_call(ir).is_none());
        let ops: Vec<AnyStructured> =
            root.walk(rewriter).filter(|op: &AnyStructured| is_open(rewriter, **op)).collect();
        for &op in &ops {
            operands::release_destinations(rewriter, op);
            operands::redirect_size_queries(rewriter, *op);
        }
        for op in ops.into_iter().rev() {
            if !op.is_alive(rewriter) {
                continue;
            }
            if op.is_dead(rewriter) {
                rewriter.erase_op(op);
                continue;
            }
            let fused = tree::fuse_producers(rewriter, op, &mut |ir, it| is_open(ir, *it.producer));
            if let Some(generic) = fused.cast(rewriter) {
                operands::drop_needless_inputs(rewriter, generic);
            }
        }
        Greedy::default().fold(true).apply(&PatternSet::new(), root, rewriter).map(drop)
    })
}
