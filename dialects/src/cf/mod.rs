//! The `cf` dialect.

use irdl_ir::prelude::*;

/// The `cf` dialect.
#[irdl_dialect(name = "cf", partial)]
pub struct ControlFlowDialect;
