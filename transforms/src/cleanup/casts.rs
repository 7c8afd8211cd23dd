//! `--reconcile-unrealized-casts`.

use irdl_ir::builtin::UnrealizedConversionCastOp;
use irdl_ir::prelude::*;

/// Removes the `unrealized_conversion_cast`s that are unused, or that lead back to the types they came from.
#[irdl_pass(name = "reconcile-unrealized-casts")]
#[non_exhaustive]
pub struct ReconcileUnrealizedCastsPass;

impl Pass for ReconcileUnrealizedCastsPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let casts: Vec<UnrealizedConversionCastOp> = op.walk(rewriter).collect();
        rewriter.reconcile_casts(&casts);
        Ok(())
    }

    fn is_local(&self) -> bool {
        true
    }
}
