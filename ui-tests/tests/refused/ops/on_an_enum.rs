use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
enum TestOp {
    First,
}

fn main() {}
