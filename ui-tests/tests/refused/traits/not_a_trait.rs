use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", traits(Index))]
struct TestOp;

fn main() {}
