//! The deallocation passes, and the pipeline that joins them.

use irdl_dialects::{bufferization, memref};
use irdl_ir::prelude::*;

use super::lower::{EntryOrder, Lowering, lower_deallocs};
use super::{
    DeallocHelpers, DeallocationOptions, deallocate_buffers, expand_realloc, lower_clone,
    simplify_deallocations,
};
use crate::cleanup::{CanonicalizePass, CsePass};

/// Adds the `bufferization.dealloc` ops that free every buffer.
#[irdl_pass(name = "ownership-based-buffer-deallocation")]
#[non_exhaustive]
pub struct OwnershipBasedBufferDeallocationPass {
    /// Let a private function say with each buffer that it returns whether the caller must free it.
    pub private_function_dynamic_ownership: bool,
}

impl Pass for OwnershipBasedBufferDeallocationPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let private_function_dynamic_ownership = self.private_function_dynamic_ownership;
        deallocate_buffers(
            rewriter,
            op,
            DeallocationOptions { private_function_dynamic_ownership, frees_early: false },
        )
    }
}

/// Shortens and splits `bufferization.dealloc` ops by what is known of aliasing.
#[irdl_pass(name = "buffer-deallocation-simplification")]
#[non_exhaustive]
pub struct BufferDeallocationSimplificationPass;

impl Pass for BufferDeallocationSimplificationPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        simplify_deallocations(rewriter, op)
    }

    fn is_local(&self) -> bool {
        true
    }
}

/// Turns `bufferization.dealloc` into `memref.dealloc` and checks at run time.
#[irdl_pass(name = "bufferization-lower-deallocations")]
#[non_exhaustive]
pub struct LowerDeallocationsPass;

impl Pass for LowerDeallocationsPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        lower_each_part(rewriter, op, Lowering::PLAIN);
        Ok(())
    }
}

/// The same, for the ops that ownership-based deallocation has made.
#[irdl_pass(name = "bufferization-lower-deallocations", title = "LowerDeallocationsPass")]
struct LowerOwnedDeallocationsPass;

impl Pass for LowerOwnedDeallocationsPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        lower_each_part(rewriter, op, Lowering { order: EntryOrder::OwnerFirst, ..Lowering::PLAIN });
        Ok(())
    }
}

fn lower_each_part(rewriter: &mut Rewriter<'_>, root: Op, lowering: Lowering) {
    let helpers = DeallocHelpers::build_for(rewriter, root, lowering);
    let parts = root.independent_parts(rewriter);
    rewriter.for_each_isolated(&parts, |part, rewriter| lower_deallocs(rewriter, part, &helpers, lowering));
}

/// Turns `bufferization.clone` and `bufferization.dealloc` into ops of `memref`.
#[irdl_pass(name = "convert-bufferization-to-memref")]
#[non_exhaustive]
pub struct ConvertBufferizationToMemRefPass;

impl Pass for ConvertBufferizationToMemRefPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        convert_to_memref(rewriter, op, Lowering::PLAIN)
    }
}

/// Does the work of [`ConvertBufferizationToMemRefPass`].
pub(crate) fn convert_to_memref(rewriter: &mut Rewriter<'_>, root: Op, lowering: Lowering) -> Verified {
    let clones: Vec<bufferization::CloneOp> = root.walk(rewriter).collect();
    clones.into_iter().try_for_each(|clone| lower_clone(rewriter, clone))?;
    lower_each_part(rewriter, root, lowering);
    Ok(())
}

/// Turns `memref.realloc` into an allocation and a copy, made only if the buffer grows.
#[irdl_pass(name = "expand-realloc")]
#[non_exhaustive]
pub struct ExpandReallocPass {
    /// Free the old buffer after the copy.
    #[irdl(default = true)]
    pub emit_deallocs: bool,
}

impl Pass for ExpandReallocPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        for realloc in op.walk::<memref::ReallocOp>(rewriter).collect::<Vec<_>>() {
            expand_realloc(rewriter, realloc, self.emit_deallocs);
        }
        Ok(())
    }

    fn is_local(&self) -> bool {
        true
    }
}

/// Frees every buffer with `memref.dealloc`: all the deallocation passes, with clean-up between them.
#[irdl_pass(name = "buffer-deallocation-pipeline", title = "BufferDeallocationPipeline")]
#[non_exhaustive]
pub struct BufferDeallocationPipelinePass {
    /// Let a private function say with each buffer that it returns whether the caller must free it.
    pub private_function_dynamic_ownership: bool,
}

impl BufferDeallocationPipelinePass {
    /// Appends the pipeline's passes to `passes`.
    pub fn add_to(&self, passes: &mut PassManager) {
        let private_function_dynamic_ownership = self.private_function_dynamic_ownership;
        passes
            .add(ExpandReallocPass { emit_deallocs: false })
            .add(CanonicalizePass::default())
            .add(OwnershipBasedBufferDeallocationPass { private_function_dynamic_ownership })
            .add(CanonicalizePass::default())
            .add(BufferDeallocationSimplificationPass)
            .add(LowerOwnedDeallocationsPass)
            .add(CsePass)
            .add(CanonicalizePass::default());
    }
}

impl Pass for BufferDeallocationPipelinePass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Result<(), Diagnostic> {
        let mut passes = PassManager::new();
        // Whoever runs this pass verifies its result.
        self.add_to(passes.verify_each(false));
        passes.run(op, rewriter, state)
    }
}
