//! The `ml_program` dialect.

use irdl_ir::prelude::*;

/// The `ml_program` dialect.
#[irdl_dialect(name = "ml_program", partial)]
pub struct MlProgramDialect;
