use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", require(one_of(size, 1, 2)))]
struct TestOp {
    size: Prop<i64>,
}

fn main() {}
