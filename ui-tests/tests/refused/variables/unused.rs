use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp<T: AnyType> {
    input: Operand<Index>,
}

fn main() {}
