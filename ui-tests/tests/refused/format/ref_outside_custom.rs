use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($input ref($input) attr-dict))]
struct TestOp {
    input: Operand<Index>,
}

fn main() {}
