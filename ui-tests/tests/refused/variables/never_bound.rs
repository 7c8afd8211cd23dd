use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp<T: AnyType> {
    inputs: Vec<Operand<T>>,
}

fn main() {}
