use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", traits(Symbol))]
struct TestOp;

fn main() {}
