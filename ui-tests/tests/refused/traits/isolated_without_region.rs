use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", traits(IsolatedFromAbove))]
struct TestOp;

fn main() {}
