use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", require(because(has(unique))))]
struct TestOp {
    unique: Flag,
}

fn main() {}
