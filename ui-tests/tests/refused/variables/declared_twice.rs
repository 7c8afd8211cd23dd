use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp<T: AnyType, T: AnyFloat> {
    input: Operand<T>,
}

fn main() {}
