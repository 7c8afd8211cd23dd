//! The `scf` dialect.

use irdl_ir::prelude::*;

/// The `scf` dialect.
#[irdl_dialect(name = "scf", partial)]
pub struct ScfDialect;
