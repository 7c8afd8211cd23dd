use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    fast: Option<Flag>,
}

fn main() {}
