use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    body: Region<SingleBlock>,
    index: Option<Arg<Index>>,
}

fn main() {}
