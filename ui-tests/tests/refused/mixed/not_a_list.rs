use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    offset: Mixed,
}

fn main() {}
