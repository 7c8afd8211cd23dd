use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format({ $inputs } attr-dict))]
struct TestOp {
    inputs: Vec<Operand<Index>>,
}

fn main() {}
