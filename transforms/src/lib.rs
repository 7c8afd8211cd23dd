//! The bundled passes, one module for each family. All but `cleanup`, `dataflow` and `optimize` are behind a cargo feature of their name.
//!
//! Each pass is a struct named `XxxPass`, whose fields are its options. More may come, so start from `default()` or
//! `from_options`. Most passes are also a function, which takes the rewriter first; only a pattern takes its op first.
//!
//! ```
//! use irdl_dialects::memref::AllocOp;
//! use irdl_ir::prelude::*;
//! use irdl_transforms::cleanup::CanonicalizePass;
//! use irdl_transforms::pipeline::BufferizePipelinePass;
//!
//! let mut ir = Ir::new(irdl_transforms::context());
//! let module = ir.parse(
//!     "func.func @set(%all: tensor<4xf32>, %one: f32, %at: index) -> tensor<4xf32> {
//!        %new = tensor.insert %one into %all[%at] : tensor<4xf32>
//!        return %new : tensor<4xf32>
//!      }",
//! )?;
//! let mut bufferize = BufferizePipelinePass::default();
//! bufferize.plan_memory = true;
//! let mut passes = PassManager::new();
//! passes.add(CanonicalizePass::from_options("top-down=false")?).add(bufferize);
//! passes.run(*module, &mut Rewriter::new(&mut ir), &mut PassState::new())?;
//! assert_eq!(module.walk::<AllocOp>(&ir).count(), 1);
//! # Ok::<(), Diagnostic>(())
//! ```

#[cfg(feature = "buffer_flow")]
pub mod buffer_flow;
#[cfg(feature = "bufferize")]
pub mod bufferize;
pub mod cleanup;
pub mod dataflow;
#[cfg(feature = "dealloc")]
pub mod dealloc;
#[cfg(any(feature = "bufferize", feature = "dealloc"))]
pub mod explain;
#[cfg(feature = "kernels")]
pub mod kernels;
#[cfg(any(feature = "kernels", feature = "tiling"))]
mod linear;
#[cfg(feature = "lower")]
pub mod lower;
#[cfg(any(feature = "bufferize", feature = "dealloc"))]
#[cfg_attr(not(feature = "explain"), allow(dead_code))]
mod marks;
#[cfg(feature = "memref_stream")]
pub mod memref_stream;
pub mod optimize;
#[cfg(feature = "pipeline")]
pub mod pipeline;
#[cfg(feature = "placement")]
pub mod placement;
#[cfg(any(feature = "bufferize", feature = "lower"))]
mod reduction;
mod references;
#[cfg(feature = "stencil")]
pub mod stencil;
#[cfg(feature = "llvm")]
pub mod target;
#[cfg(feature = "tiling")]
pub mod tiling;
#[cfg(feature = "transform")]
pub mod transform;

use irdl_ir::{Context, PassRegistry};

/// A context with every dialect whose feature is on, and the interfaces that the passes attach to their ops.
pub fn context() -> Context {
    let mut context = Context::new();
    irdl_dialects::add_dialects(&mut context);
    #[cfg(feature = "bufferize")]
    bufferize::attach_models(&mut context);
    #[cfg(feature = "tiling")]
    tiling::attach_models(&mut context);
    #[cfg(feature = "transform")]
    transform::attach_models(&mut context);
    #[cfg(feature = "native")]
    context.set_compiler(target::native::compile);
    context
}

/// Every pass whose feature is on.
pub fn passes() -> PassRegistry {
    let mut passes = PassRegistry::new();
    #[cfg(feature = "bufferize")]
    passes
        .add::<bufferize::ConvertElementwiseToLinalgPass>()
        .add::<bufferize::EliminateEmptyTensorsPass>()
        .add::<bufferize::EmptyTensorToAllocTensorPass>()
        .add::<bufferize::OneShotBufferizePass>();
    passes.add::<cleanup::CanonicalizePass>();
    passes.add::<cleanup::CsePass>();
    passes.add::<cleanup::ReconcileUnrealizedCastsPass>();
    passes.add::<cleanup::SymbolDcePass>();
    passes.add::<dataflow::IntRangeOptimizationsPass>();
    passes.add::<dataflow::RemoveDeadValuesPass>();
    passes.add::<dataflow::SccpPass>();
    passes.add::<optimize::ControlFlowSinkPass>();
    passes.add::<optimize::InlinePass>();
    passes.add::<optimize::LoopInvariantCodeMotionPass>();
    passes.add::<optimize::Mem2RegPass>();
    #[cfg(feature = "stencil")]
    passes
        .add::<stencil::ConvertStencilToLlMlirPass>()
        .add::<stencil::ShapeInferencePass>()
        .add::<stencil::StencilBufferizePass>()
        .add::<stencil::StencilInliningPass>()
        .add::<stencil::StencilStorageMaterializationPass>();
    #[cfg(feature = "dealloc")]
    passes
        .add::<dealloc::BufferDeallocationPipelinePass>()
        .add::<dealloc::BufferDeallocationSimplificationPass>()
        .add::<dealloc::ConvertBufferizationToMemRefPass>()
        .add::<dealloc::ExpandReallocPass>()
        .add::<dealloc::LowerDeallocationsPass>()
        .add::<dealloc::OwnershipBasedBufferDeallocationPass>();
    #[cfg(feature = "lower")]
    passes
        .add::<lower::ConvertLinalgToLoopsPass>()
        .add::<lower::ConvertLinalgToParallelLoopsPass>()
        .add::<lower::ConvertScfToCfPass>()
        .add::<lower::ExpandStridedMetadataPass>()
        .add::<lower::LinalgGeneralizeNamedOpsPass>()
        .add::<lower::LowerAffinePass>()
        .add::<lower::ScfForallToForPass>();
    #[cfg(feature = "memref_stream")]
    passes
        .add::<memref_stream::ConvertLinalgToMemRefStreamPass>()
        .add::<memref_stream::ConvertMemRefStreamToLoopsPass>()
        .add::<memref_stream::MemRefStreamFoldFillPass>()
        .add::<memref_stream::MemRefStreamGeneralizeFillPass>()
        .add::<memref_stream::MemRefStreamInferFillPass>()
        .add::<memref_stream::MemRefStreamUnnestOutParametersPass>();
    #[cfg(feature = "pipeline")]
    passes.add::<pipeline::BufferizePipelinePass>();
    #[cfg(feature = "placement")]
    passes
        .add::<placement::BufferHoistingPass>()
        .add::<placement::BufferLoopHoistingPass>()
        .add::<placement::BufferResultsToOutParamsPass>()
        .add::<placement::DropEquivalentBufferResultsPass>()
        .add::<placement::OptimizeAllocationLivenessPass>()
        .add::<placement::PromoteBuffersToStackPass>();
    #[cfg(feature = "kernels")]
    passes.add::<kernels::OptimizeKernelsPass>();
    #[cfg(feature = "llvm")]
    lower::llvm::register(&mut passes);
    #[cfg(feature = "all")]
    passes.set_dialect_format(irdl_dialects::irdl::FORMAT);
    #[cfg(feature = "llvm")]
    target::add_output_formats(&mut passes);
    #[cfg(feature = "tiling")]
    passes.add::<tiling::LinalgFuseElementwiseOpsPass>();
    #[cfg(feature = "transform")]
    passes.add::<transform::TransformInterpreterPass>();
    #[cfg(feature = "explain")]
    passes.add_extension(explain::FLAGS);
    passes.refer_to("mlir-opt", include_str!("mlir-opt-passes.txt"));
    passes
}
