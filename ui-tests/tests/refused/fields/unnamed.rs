use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp(Operand<Index>);

fn main() {}
