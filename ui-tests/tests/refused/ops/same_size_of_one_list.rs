use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", same_size_operands)]
struct TestOp {
    inputs: Vec<Operand<Index>>,
}

fn main() {}
