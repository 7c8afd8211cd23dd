use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    output: Result<Index>,
}

fn main() {}
