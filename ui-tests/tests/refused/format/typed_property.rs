use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(typed($size) attr-dict))]
struct TestOp {
    size: Prop<i64>,
}

fn main() {}
