use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    #[irdl(destination)]
    first: Operand<AnyMemRef>,
    #[irdl(destination)]
    second: Operand<AnyMemRef>,
}

fn main() {}
