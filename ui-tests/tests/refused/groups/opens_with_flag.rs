use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(($fast^ "fast")? attr-dict))]
struct TestOp {
    fast: Flag,
}

fn main() {}
