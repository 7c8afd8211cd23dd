use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    #[irdl(implied = 1)]
    steps: Vec<Mixed>,
}

fn main() {}
