//! General passes that make a program do less work: they inline calls, move ops to where they run less often, and keep
//! values out of memory. They know ops only through the interfaces of `irdl_ir`.
//!
//! ```
//! use irdl_dialects::func::CallOp;
//! use irdl_ir::prelude::*;
//! use irdl_transforms::optimize::InlinePass;
//!
//! let mut ir = Ir::new(irdl_transforms::context());
//! let module = ir.parse(
//!     "func.func private @nothing() { return }
//!      func.func @main() { call @nothing() : () -> ()  return }",
//! )?;
//! InlinePass::default().run(*module, &mut Rewriter::new(&mut ir), &mut PassState::new())?;
//! assert_eq!(module.walk::<CallOp>(&ir).count(), 0);
//! # Ok::<(), Diagnostic>(())
//! ```

mod inline;
mod mem2reg;
mod motion;
mod pipelines;

pub use inline::InlinePass;
pub use mem2reg::Mem2RegPass;
pub use motion::{ControlFlowSinkPass, LoopInvariantCodeMotionPass};
pub use pipelines::PipelineText;
