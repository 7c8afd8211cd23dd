use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp<const N: usize> {
    input: Operand<Rank<N>>,
}

fn main() {}
