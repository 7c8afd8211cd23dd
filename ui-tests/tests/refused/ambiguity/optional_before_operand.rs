use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($input $last attr-dict))]
struct TestOp {
    input: Option<Operand<Index>>,
    last: Operand<Index>,
}

fn main() {}
