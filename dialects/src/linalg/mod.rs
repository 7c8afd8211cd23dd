//! The `linalg` dialect.

use irdl_ir::prelude::*;

/// The `linalg` dialect.
#[irdl_dialect(name = "linalg", partial)]
pub struct LinalgDialect;
