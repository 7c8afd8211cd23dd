//! The `arith` dialect.

use irdl_ir::prelude::*;

/// The `arith` dialect.
#[irdl_dialect(name = "arith", partial)]
pub struct ArithDialect;
