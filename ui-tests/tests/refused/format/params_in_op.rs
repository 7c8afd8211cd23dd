use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(params attr-dict))]
struct TestOp;

fn main() {}
