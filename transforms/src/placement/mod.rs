//! Decides where buffers are allocated and freed: earlier, outside loops, on the stack, or by the caller.
//!
//! The passes that work within a function read one [`Placement`] analysis. Those that change signatures
//! work on `func` ops, and rewrite the calls too.
//!
//! ```
//! use irdl_dialects::memref::AllocaOp;
//! use irdl_ir::prelude::*;
//! use irdl_transforms::placement::promote_buffers_to_stack;
//!
//! let mut ir = Ir::new(irdl_transforms::context());
//! let module = ir.parse(
//!     "func.func @main() {
//!        %buffer = memref.alloc() : memref<4xf32>
//!        %view = memref.cast %buffer : memref<4xf32> to memref<?xf32>
//!        return
//!      }",
//! )?;
//! promote_buffers_to_stack(&mut Rewriter::new(&mut ir), module, |ir, alloc| alloc.memref_type(ir).rank(ir) == 1);
//! assert_eq!(module.walk::<AllocaOp>(&ir).count(), 1);
//! # Ok::<(), Diagnostic>(())
//! ```

mod analysis;
mod boundary;
mod dominators;
mod equivalent_results;
mod frees;
mod hoist;
mod out_params;
mod stack;

pub use analysis::{Allocation, Frees, Placement};
pub use dominators::common_dominator;
pub use equivalent_results::{DropEquivalentBufferResultsPass, drop_equivalent_buffer_results};
#[cfg(feature = "pipeline")]
pub(crate) use frees::move_frees_up;
pub use frees::{OptimizeAllocationLivenessPass, free_buffers_early};
#[cfg(any(feature = "pipeline", feature = "transform"))]
pub(crate) use hoist::hoist_from_loops;
pub use hoist::{BufferHoistingPass, BufferLoopHoistingPass, hoist_buffers, hoist_buffers_from_loops};
pub use out_params::{BufferResultsToOutParamsPass, OutParamOptions, promote_results_to_out_params};
pub use stack::{PromoteBuffersToStackPass, promote_buffers_to_stack};
