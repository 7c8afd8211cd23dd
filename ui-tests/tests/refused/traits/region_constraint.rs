use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", traits(SingleBlock))]
struct TestOp {
    body: Region,
}

fn main() {}
