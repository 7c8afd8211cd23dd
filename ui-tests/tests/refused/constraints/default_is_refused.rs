use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    #[irdl(default = 0)]
    step: Prop<Positive<i64>>,
}

fn main() {}
