//! The `tensor` dialect.

use irdl_ir::prelude::*;

/// The `tensor` dialect.
#[irdl_dialect(name = "tensor", partial)]
pub struct TensorDialect;
