use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", require(one_of(size, ["small"])))]
struct TestOp {
    size: Prop<i64>,
}

fn main() {}
