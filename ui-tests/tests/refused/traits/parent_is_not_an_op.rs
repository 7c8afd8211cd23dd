use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", traits(HasParent<Index>))]
struct TestOp;

fn main() {}
