use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", verify)]
struct TestOp;

fn main() {}
