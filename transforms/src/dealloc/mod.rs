//! Freeing every buffer exactly once.
//!
//! [`deallocate_buffers`] ends each block with a `bufferization.dealloc` of all that the block may own.
//! [`simplify_deallocations`] settles what it can of those at compile time, and [`add_dealloc_lowering`] turns
//! the rest into checks at run time. [`BufferDeallocationPipelinePass`] does it all:
//!
//! ```
//! use irdl_dialects::memref::DeallocOp;
//! use irdl_ir::prelude::*;
//! use irdl_transforms::dealloc::BufferDeallocationPipelinePass;
//!
//! let mut ir = Ir::new(irdl_transforms::context());
//! let text = "func.func private @fill(memref<4xf32>)
//!             func.func @main() {
//!               %buffer = memref.alloc() : memref<4xf32>
//!               call @fill(%buffer) : (memref<4xf32>) -> ()
//!               return
//!             }";
//! let module = ir.parse(text).unwrap();
//! let mut passes = PassManager::new();
//! BufferDeallocationPipelinePass::default().add_to(&mut passes);
//! passes.run(*module, &mut Rewriter::new(&mut ir), &mut PassState::new()).unwrap();
//! assert_eq!(module.walk::<DeallocOp>(&ir).count(), 1);
//! ```

mod addresses;
mod aliases;
mod clone;
mod helper;
mod lower;
mod ownership;
mod passes;
mod realloc;
mod simplify;

pub use clone::lower_clone;
pub use helper::{DeallocHelpers, build_dealloc_helper};
use irdl_dialects::arith::{AndIOp, ConstantOp, OrIOp, XOrIOp};
use irdl_ir::prelude::*;
#[cfg(any(feature = "pipeline", feature = "stencil"))]
pub(crate) use lower::Lowering;
pub use lower::add_dealloc_lowering;
#[cfg(feature = "pipeline")]
pub(crate) use ownership::is_new_buffer;
pub use ownership::{
    AnyCustomOwnership, CustomOwnership, DeallocationOptions, DeallocationState, MANUAL_DEALLOCATION,
    Ownership, deallocate_buffers, in_retained_order,
};
pub use passes::*;
pub use realloc::expand_realloc;
pub use simplify::simplify_deallocations;
#[cfg(feature = "stencil")]
pub(crate) use {lower::lower_deallocs, ownership::deallocate_selected};

fn and(rewriter: &mut Rewriter<'_>, left: Value, right: Value) -> Value {
    AndIOp::builder(left, right).build(rewriter).result(rewriter)
}

fn or(rewriter: &mut Rewriter<'_>, left: Value, right: Value) -> Value {
    OrIOp::builder(left, right).build(rewriter).result(rewriter)
}

fn not(rewriter: &mut Rewriter<'_>, condition: Value) -> Value {
    let always = ConstantOp::boolean(rewriter, true);
    XOrIOp::builder(condition, always).build(rewriter).result(rewriter)
}

/// Whether `op` is sure to run at most once in a call of its function.
fn runs_once_per_call(ir: &Ir, mut op: Op) -> bool {
    // No branch leads back to an entry block.
    while op.block(ir).is_some_and(|block| block.is_entry(ir))
        && let Some(region) = op.parent_region(ir)
        && let Some(parent) = op.parent(ir)
    {
        if parent.is::<AnyFunctionLike>(ir) {
            return true;
        }
        if parent
            .cast::<AnyRegionBranch>(ir)
            .is_none_or(|branch| branch.is_parallel(ir) || branch.repeats(ir, region))
        {
            return false;
        }
        op = parent;
    }
    false
}

fn is_true(ir: &Ir, condition: Value) -> bool {
    condition.constant(ir) == Some(Attribute::TRUE)
}
