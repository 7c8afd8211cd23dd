use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    #[irdl(default = "four")]
    size: Prop<i64>,
}

fn main() {}
