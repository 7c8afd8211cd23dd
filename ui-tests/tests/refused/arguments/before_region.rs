use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    index: Arg<Index>,
    body: Region<SingleBlock>,
}

fn main() {}
