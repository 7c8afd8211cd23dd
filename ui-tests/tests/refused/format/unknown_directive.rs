use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($input attr-dcit))]
struct TestOp {
    input: Operand<Index>,
}

fn main() {}
