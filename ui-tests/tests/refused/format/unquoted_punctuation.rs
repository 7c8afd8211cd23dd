use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($input attr-dict : type($input)))]
struct TestOp {
    input: Operand<Index>,
}

fn main() {}
