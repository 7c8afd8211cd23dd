use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp<T: TensorOf<E>, E: AnyFloat> {
    input: Operand<T>,
}

fn main() {}
