//! The `vector` dialect.

use irdl_ir::prelude::*;

/// The `vector` dialect.
#[irdl_dialect(name = "vector", partial)]
pub struct VectorDialect;
