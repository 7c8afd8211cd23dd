use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    size: Prop<u128>,
}

fn main() {}
