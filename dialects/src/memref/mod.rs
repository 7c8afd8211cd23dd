//! The `memref` dialect.

use irdl_ir::prelude::*;

/// The `memref` dialect.
#[irdl_dialect(name = "memref", partial)]
pub struct MemRefDialect;
