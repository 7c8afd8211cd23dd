use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    builder: Prop<String>,
}

fn main() {}
