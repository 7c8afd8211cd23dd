//! The `ub` dialect.

use irdl_ir::prelude::*;

/// The `ub` dialect.
#[irdl_dialect(name = "ub", partial)]
pub struct UbDialect;
