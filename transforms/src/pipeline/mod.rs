//! `--bufferize-pipeline`, which takes a tensor program to finished memref code.

mod boundary;

use irdl_ir::prelude::*;

use crate::bufferize::{self, ConvertElementwiseToLinalgPass, LayoutChoice, Options};
use crate::cleanup::{Canonicalize, Cse};
use crate::dealloc::{BufferDeallocationPipelinePass, ConvertBufferizationToMemRefPass};
use crate::placement::free_buffers_early;

/// Turns a tensor program into memref code that frees every buffer, with little memory and few copies.
#[irdl_pass(name = "bufferize-pipeline")]
pub struct BufferizePipelinePass {
    /// Pack each function's temporaries of static size into one arena.
    pub plan_memory: bool,
}

impl Pass for BufferizePipelinePass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Result<(), Diagnostic> {
        bufferize::lower_ops_without_models(rewriter, root);
        ConvertElementwiseToLinalgPass.run(root, rewriter, state)?;
        Canonicalize::default().run(root, rewriter, state)?;
        boundary::protect_public_arguments(rewriter, root);
        let mut options = Options::default();
        options.precise = true;
        options.bufferize_function_boundaries = true;
        options.allow_return_allocs_from_loops = true;
        options.set_function_boundary_layout(LayoutChoice::IdentityLayoutMap);
        bufferize::lower_function_values(rewriter, root);
        bufferize::one_shot_bufferize(rewriter, root, &options)?;
        let mut passes = PassManager::new();
        passes.verify_each(false).add(Canonicalize::default()).add(Cse);
        passes.add(BufferDeallocationPipelinePass::default()).add(ConvertBufferizationToMemRefPass);
        passes.run(root, rewriter, state)?;
        free_buffers_early(rewriter, root);
        Ok(())
    }
}
