//! The `index` dialect.

use irdl_ir::prelude::*;

/// The `index` dialect.
#[irdl_dialect(name = "index", partial)]
pub struct IndexDialect;
