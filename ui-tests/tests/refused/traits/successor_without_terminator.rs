use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    target: Successor,
}

fn main() {}
