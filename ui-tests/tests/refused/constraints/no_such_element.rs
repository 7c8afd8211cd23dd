use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    input: Operand<TensorOf<And<AnyFloat, I32>>>,
}

fn main() {}
