//! The `complex` dialect.

use irdl_ir::prelude::*;

/// The `complex` dialect.
#[irdl_dialect(name = "complex", partial)]
pub struct ComplexDialect;
