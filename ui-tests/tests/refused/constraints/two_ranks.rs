use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    input: Operand<And<AnyTensor, Rank<2>, Rank<3>>>,
}

fn main() {}
