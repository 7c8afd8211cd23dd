use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    #[irdl(default = 0)]
    input: Operand<Index>,
}

fn main() {}
