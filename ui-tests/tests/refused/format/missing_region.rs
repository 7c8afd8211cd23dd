use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(attr-dict))]
struct TestOp {
    body: Region,
}

fn main() {}
