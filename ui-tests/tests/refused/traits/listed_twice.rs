use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", traits(Pure, Pure))]
struct TestOp;

fn main() {}
