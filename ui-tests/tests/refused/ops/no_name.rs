use irdl_ir::prelude::*;

#[irdl_op]
struct TestOp {
    input: Operand<Index>,
}

fn main() {}
