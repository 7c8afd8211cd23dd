use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    body: Region<Index>,
}

fn main() {}
