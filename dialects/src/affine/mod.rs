//! The `affine` dialect.

use irdl_ir::prelude::*;

/// The `affine` dialect.
#[irdl_dialect(name = "affine", partial)]
pub struct AffineDialect;
