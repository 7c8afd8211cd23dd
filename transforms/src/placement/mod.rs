//! Decides where buffers are allocated and freed: earlier, outside loops, on the stack, or by the caller.
//!
//! The passes that work within a function read one [`Placement`] analysis. Those that change signatures
//! work on `func` ops, and rewrite the calls too.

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
pub use frees::{OptimizeAllocationLivenessPass, free_buffers_early};
pub use hoist::{BufferHoistingPass, BufferLoopHoistingPass, hoist_buffers, hoist_buffers_from_loops};
pub use out_params::{BufferResultsToOutParamsPass, OutParamOptions, promote_results_to_out_params};
pub use stack::{PromoteBuffersToStackPass, promote_buffers_to_stack};
