use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    #[irdl(defualt = 1)]
    size: Prop<i64>,
}

fn main() {}
