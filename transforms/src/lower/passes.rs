//! The lowerings as passes, under mlir-opt's names.

use irdl_ir::prelude::*;

use super::{
    LoopKind, convert_forall_to_for, convert_linalg_to_loops, convert_scf_to_cf, expand_strided_metadata,
    generalize_named_ops, lower_affine,
};

/// Rewrites each structured op, such as `linalg.matmul`, as a `linalg.generic`.
#[irdl_pass(name = "linalg-generalize-named-ops")]
#[non_exhaustive]
pub struct LinalgGeneralizeNamedOpsPass;

impl Pass for LinalgGeneralizeNamedOpsPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        generalize_named_ops(rewriter, op);
        Ok(())
    }

    fn is_local(&self) -> bool {
        true
    }
}

/// Replaces each structured op on memrefs with a nest of `scf.for` loops.
#[irdl_pass(name = "convert-linalg-to-loops")]
#[non_exhaustive]
pub struct ConvertLinalgToLoopsPass;

impl Pass for ConvertLinalgToLoopsPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        convert_linalg_to_loops(rewriter, op, LoopKind::Sequential);
        tidy(rewriter, op)
    }

    fn is_local(&self) -> bool {
        true
    }
}

/// Replaces each structured op on memrefs with loops, of which the parallel ones are `scf.parallel`.
#[irdl_pass(name = "convert-linalg-to-parallel-loops")]
#[non_exhaustive]
pub struct ConvertLinalgToParallelLoopsPass;

impl Pass for ConvertLinalgToParallelLoopsPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        convert_linalg_to_loops(rewriter, op, LoopKind::Parallel);
        tidy(rewriter, op)
    }

    fn is_local(&self) -> bool {
        true
    }
}

/// Replaces subviews and reshapes of memrefs with arithmetic on offsets, sizes and strides.
#[irdl_pass(name = "expand-strided-metadata")]
#[non_exhaustive]
pub struct ExpandStridedMetadataPass;

impl Pass for ExpandStridedMetadataPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        expand_strided_metadata(rewriter, op);
        tidy(rewriter, op)
    }

    fn is_local(&self) -> bool {
        true
    }
}

/// Replaces the ops of `affine` with ops of `arith`, `memref`, `scf` and `vector`.
#[irdl_pass(name = "lower-affine")]
#[non_exhaustive]
pub struct LowerAffinePass;

impl Pass for LowerAffinePass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        lower_affine(rewriter, op)
    }

    fn is_local(&self) -> bool {
        true
    }
}

/// Replaces each `scf.forall` with a nest of `scf.for` loops.
#[irdl_pass(name = "scf-forall-to-for", title = "SCFForallToForLoop")]
#[non_exhaustive]
pub struct ScfForallToForPass;

impl Pass for ScfForallToForPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        convert_forall_to_for(rewriter, op)
    }

    fn is_local(&self) -> bool {
        true
    }
}

/// Replaces the loops and conditionals of `scf` with blocks and the branches of `cf`.
#[irdl_pass(name = "convert-scf-to-cf", title = "SCFToControlFlowPass")]
#[non_exhaustive]
pub struct ConvertScfToCfPass {
    /// Accepted for mlir-opt's sake. Nothing is ever rolled back.
    #[irdl(default = true)]
    pub allow_pattern_rollback: bool,
}

impl Pass for ConvertScfToCfPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        convert_scf_to_cf(rewriter, op)
    }

    fn is_local(&self) -> bool {
        true
    }
}

/// Folds, gathers constants and erases dead ops, as mlir-opt's passes of these names do.
fn tidy(rewriter: &mut Rewriter<'_>, op: Op) -> Result<(), Diagnostic> {
    Greedy::default().fold(true).apply(&PatternSet::new(), op, rewriter).map(drop)
}
