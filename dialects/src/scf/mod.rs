//! The `scf` dialect: loops and conditionals whose bodies are regions.

mod canonicalize;
mod conditional;
#[cfg(feature = "execute")]
mod execute;
mod for_loop;
mod forall;
mod motion;
mod parallel;
mod ranges;
mod terminator;
mod while_loop;

pub use conditional::*;
#[cfg(feature = "execute")]
pub use execute::MEANINGS;
pub use for_loop::*;
pub use forall::*;
use irdl_ir::prelude::*;
pub use parallel::*;
pub use terminator::*;
pub use while_loop::*;

/// Structured control flow.
#[irdl_dialect(
    name = "scf",
    ops(
        ConditionOp,
        ExecuteRegionOp,
        ForOp,
        ForallOp,
        IfOp,
        InParallelOp,
        IndexSwitchOp,
        ParallelOp,
        ReduceOp,
        ReduceReturnOp,
        WhileOp,
        YieldOp
    )
)]
pub struct ScfDialect;
