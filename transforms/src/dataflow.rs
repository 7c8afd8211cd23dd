//! The passes that rest on a dataflow analysis of the whole program. They know ops only through the interfaces and folds
//! of `irdl_ir`.
//!
//! ```
//! use irdl_dialects::arith::MulIOp;
//! use irdl_ir::prelude::*;
//! use irdl_transforms::dataflow::SccpPass;
//!
//! let mut ir = Ir::new(irdl_transforms::context());
//! let module = ir.parse(
//!     "func.func private @square(%x: i32) -> i32 { %y = arith.muli %x, %x : i32  return %y : i32 }
//!      func.func @main() -> i32 { %x = arith.constant 3 : i32  %y = call @square(%x) : (i32) -> i32  return %y : i32 }",
//! )?;
//! SccpPass::default().run(*module, &mut Rewriter::new(&mut ir), &mut PassState::new())?;
//! assert_eq!(module.walk::<MulIOp>(&ir).count(), 0);
//! # Ok::<(), Diagnostic>(())
//! ```

use irdl_ir::FlowGraph;
use irdl_ir::prelude::*;

/// The dialect that makes integer constants for ops whose own dialect makes none.
const INTEGER_DIALECT: &str = "arith";

/// Replaces the values that are the same in every run with constants, across branches, loops and calls.
#[irdl_pass(name = "sccp", title = "SCCP")]
#[non_exhaustive]
pub struct SccpPass;

impl Pass for SccpPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        rewriter.propagate_constants(FlowGraph::new(rewriter, op));
        Ok(())
    }

    fn specializes_functions(&self) -> bool {
        true
    }
}

/// Finds bounds on the integers, and removes the comparisons and other ops whose outcome those decide.
#[irdl_pass(name = "int-range-optimizations", title = "ArithIntRangeOpts")]
#[non_exhaustive]
pub struct IntRangeOptimizationsPass;

impl Pass for IntRangeOptimizationsPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        rewriter.simplify_by_ranges(FlowGraph::new(rewriter, op), INTEGER_DIALECT);
        Ok(())
    }

    fn specializes_functions(&self) -> bool {
        true
    }
}

/// Removes the ops, block arguments, carried values, and arguments and results of private functions that nothing needs.
#[irdl_pass(name = "remove-dead-values", title = "RemoveDeadValues")]
#[non_exhaustive]
pub struct RemoveDeadValuesPass {
    /// Also remove values from the loops and conditionals that carry them.
    #[irdl(default = true)]
    pub canonicalize: bool,
}

impl Pass for RemoveDeadValuesPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        rewriter.remove_dead_values(FlowGraph::new(rewriter, op), self.canonicalize);
        Ok(())
    }

    fn specializes_functions(&self) -> bool {
        true
    }
}
