use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", parse)]
struct TestOp;

fn main() {}
