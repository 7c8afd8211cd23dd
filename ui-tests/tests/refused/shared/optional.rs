use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    extent: Option<Fields<Extent>>,
}

fn main() {}
