//! The globals of the `ml_program` dialect, in which models keep their weights and state.

#[cfg(feature = "execute")]
mod execute;
mod global;

#[cfg(feature = "execute")]
pub use execute::MEANINGS;
pub use global::*;
use irdl_ir::prelude::*;

/// Globals, and their loads and stores. The dialect's other ops count as unregistered.
#[irdl_dialect(name = "ml_program", partial, ops(GlobalOp, LoadOp, GlobalStoreOp), attributes(ExternAttr))]
pub struct MlProgramDialect;
