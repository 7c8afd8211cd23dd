use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(attr-dict $body))]
struct TestOp {
    body: Region,
}

fn main() {}
