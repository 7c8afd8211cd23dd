use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    size: Prop<i64>,
    #[irdl(name = "size")]
    length: Prop<i64>,
}

fn main() {}
