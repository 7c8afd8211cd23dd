//! When a division cannot trap.

use irdl_ir::prelude::*;

use super::{CeilDivSOp, CeilDivUOp, DivSOp, DivUOp, FloorDivSOp, RemSOp, RemUOp};
use crate::arith::speculation::divisions;

divisions!(is_signed = false: DivUOp, CeilDivUOp, RemUOp);
divisions!(is_signed = true: DivSOp, CeilDivSOp, FloorDivSOp, RemSOp);
