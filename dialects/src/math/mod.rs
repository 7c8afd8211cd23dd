//! The `math` dialect.

use irdl_ir::prelude::*;

/// The `math` dialect.
#[irdl_dialect(name = "math", partial)]
pub struct MathDialect;
