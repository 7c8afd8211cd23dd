//! `--mem2reg`.

use irdl_ir::prelude::*;

/// Replaces each stack buffer of one element that is only loaded and stored with the values that it holds.
#[irdl_pass(name = "mem2reg", title = "Mem2Reg")]
#[non_exhaustive]
pub struct Mem2RegPass {
    /// Accepted for the sake of mlir-opt's pipelines. Blocks stay as they are either way, as they do there.
    #[irdl(default = true)]
    pub region_simplify: bool,
}

impl Pass for Mem2RegPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let parts = op.independent_parts(rewriter);
        rewriter.for_each_isolated(&parts, |part, rewriter| rewriter.promote_slots(part));
        Ok(())
    }

    fn is_local(&self) -> bool {
        true
    }
}
