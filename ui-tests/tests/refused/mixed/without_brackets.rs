use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($sizes attr-dict))]
struct TestOp {
    sizes: Vec<Mixed>,
}

fn main() {}
