//! The ops that state no effects, and yet mean the same in any function.

use irdl_ir::prelude::*;

use super::{AllocTensorOp, DeallocOp, DeallocTensorOp};

impl Inlinable for AllocTensorOp {}

impl Inlinable for DeallocOp {}

impl Inlinable for DeallocTensorOp {}
