//! The `cf` dialect: jumps between the blocks of a region.

mod branch;
mod canonicalize;
#[cfg(feature = "execute")]
mod execute;
#[cfg(feature = "func")]
mod inlining;
mod switch;

pub use branch::*;
#[cfg(feature = "execute")]
pub use execute::MEANINGS;
use irdl_ir::prelude::*;
pub use switch::*;

/// Branches and assertions.
#[irdl_dialect(name = "cf", ops(AssertOp, BranchOp, CondBranchOp, SwitchOp))]
pub struct ControlFlowDialect;
