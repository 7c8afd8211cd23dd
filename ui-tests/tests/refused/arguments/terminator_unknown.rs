use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    #[irdl(terminator = last)]
    body: Region<SingleBlock>,
}

fn main() {}
