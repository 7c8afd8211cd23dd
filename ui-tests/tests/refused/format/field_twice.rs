use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($input "," $input attr-dict))]
struct TestOp {
    input: Operand<Index>,
}

fn main() {}
