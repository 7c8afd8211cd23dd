use irdl_ir::prelude::*;

#[irdl_op(name = 4)]
struct TestOp {
    input: Operand<Index>,
}

fn main() {}
