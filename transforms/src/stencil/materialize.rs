//! `stencil-storage-materialization`.

use irdl_dialects::stencil::{ApplyOp, BufferOp, CombineOp, StoreOp};
use irdl_ir::prelude::*;

/// Puts a `stencil.buffer` on each computed temp that a stencil reads and that has no storage yet.
#[irdl_pass(name = "stencil-storage-materialization")]
#[non_exhaustive]
pub struct StencilStorageMaterializationPass;

impl Pass for StencilStorageMaterializationPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        PatternSet::new().add(ApplyOpMaterialization).apply(op, rewriter).map(drop)
    }

    fn is_local(&self) -> bool {
        true
    }
}

/// Whether a `stencil.apply` reads `temp`, and no `stencil.store` or `stencil.buffer` gives it storage.
pub fn should_materialize(ir: &Ir, temp: Value) -> bool {
    temp.users(ir).any(|user| user.is::<ApplyOp>(ir))
        && !temp.users(ir).any(|user| user.is::<StoreOp>(ir) || user.is::<BufferOp>(ir))
}

/// Buffers the results of a `stencil.apply` or `stencil.combine` that [`should_materialize`] picks.
pub struct ApplyOpMaterialization;

impl Pattern for ApplyOpMaterialization {
    type Root = Op;

    fn rewrite(&self, op: Op, rewriter: &mut Rewriter<'_>) -> Matched {
        if !op.is::<ApplyOp>(rewriter) && !op.is::<CombineOp>(rewriter) {
            return None;
        }
        let temps: List<Value> =
            op.result_values(rewriter).filter(|&it| should_materialize(rewriter, it)).collect();
        if temps.is_empty() {
            return None;
        }
        rewriter.position_after(op);
        for &temp in &temps {
            let buffer = BufferOp::builder(temp).build_as(rewriter, temp.ty(rewriter));
            rewriter.replace_uses_if(temp, buffer.res(rewriter), |_, operand| operand.op() != *buffer);
        }
        Some(())
    }
}
