use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    input: Operand<Or<Index, StringAttr>>,
}

fn main() {}
