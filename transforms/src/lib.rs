//! The bundled passes, one module for each family.

pub mod buffer_flow;
pub mod bufferize;
pub mod cleanup;
pub mod dealloc;
pub mod memref_stream;
pub mod pipeline;
pub mod placement;
pub mod stencil;
pub mod transform;

use irdl_ir::{Context, PassRegistry};

/// A context with every bundled dialect, and the interfaces that the passes attach to their ops.
pub fn context() -> Context {
    let mut context = Context::new();
    irdl_dialects::add_dialects(&mut context);
    bufferize::attach_models(&mut context);
    transform::attach_models(&mut context);
    context
}

/// Every bundled pass.
pub fn passes() -> PassRegistry {
    let mut passes = PassRegistry::new();
    passes.add::<bufferize::ConvertElementwiseToLinalgPass>();
    passes.add::<bufferize::EliminateEmptyTensorsPass>();
    passes.add::<bufferize::EmptyTensorToAllocTensorPass>();
    passes.add::<bufferize::OneShotBufferizePass>();
    passes.add::<cleanup::Canonicalize>();
    passes.add::<cleanup::Cse>();
    passes.add::<cleanup::ReconcileUnrealizedCasts>();
    passes.add::<cleanup::SymbolDce>();
    passes.add::<stencil::ConvertStencilToLlMlirPass>();
    passes.add::<stencil::ShapeInferencePass>();
    passes.add::<stencil::StencilBufferizePass>();
    passes.add::<stencil::StencilInliningPass>();
    passes.add::<stencil::StencilStorageMaterializationPass>();
    passes.add::<dealloc::BufferDeallocationPipelinePass>();
    passes.add::<dealloc::BufferDeallocationSimplificationPass>();
    passes.add::<dealloc::ConvertBufferizationToMemRefPass>();
    passes.add::<dealloc::ExpandReallocPass>();
    passes.add::<dealloc::LowerDeallocationsPass>();
    passes.add::<dealloc::OwnershipBasedBufferDeallocationPass>();
    passes.add::<memref_stream::ConvertLinalgToMemRefStreamPass>();
    passes.add::<memref_stream::ConvertMemRefStreamToLoopsPass>();
    passes.add::<memref_stream::MemRefStreamFoldFillPass>();
    passes.add::<memref_stream::MemRefStreamGeneralizeFillPass>();
    passes.add::<memref_stream::MemRefStreamInferFillPass>();
    passes.add::<memref_stream::MemRefStreamUnnestOutParametersPass>();
    passes.add::<pipeline::BufferizePipelinePass>();
    passes.add::<placement::BufferHoistingPass>();
    passes.add::<placement::BufferLoopHoistingPass>();
    passes.add::<placement::BufferResultsToOutParamsPass>();
    passes.add::<placement::DropEquivalentBufferResultsPass>();
    passes.add::<placement::OptimizeAllocationLivenessPass>();
    passes.add::<placement::PromoteBuffersToStackPass>();
    passes.add::<transform::TransformInterpreterPass>();
    passes.refer_to("mlir-opt", include_str!("mlir-opt-passes.txt"));
    passes
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/writing-passes.md")]
struct WritingPasses;

#[cfg(doctest)]
#[doc = include_str!("../../docs/command-line.md")]
struct CommandLine;

#[cfg(doctest)]
#[doc = include_str!("../../docs/bufferization.md")]
struct Bufferization;

#[cfg(doctest)]
#[doc = include_str!("../../docs/placement.md")]
struct PlacingBuffers;

#[cfg(doctest)]
#[doc = include_str!("../../docs/deallocation.md")]
struct Deallocation;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
