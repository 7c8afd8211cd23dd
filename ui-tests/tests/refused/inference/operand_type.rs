use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($input attr-dict))]
struct TestOp {
    input: Operand<AnyTensor>,
}

fn main() {}
