use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    sizes: Vec<Prop<i64>>,
}

fn main() {}
