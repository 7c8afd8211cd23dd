use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", require(matching(sizes) > 0))]
struct TestOp {
    sizes: Prop<Vec<i64>>,
}

fn main() {}
