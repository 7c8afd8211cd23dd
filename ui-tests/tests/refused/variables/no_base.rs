use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp<T> {
    input: Operand<T>,
}

fn main() {}
