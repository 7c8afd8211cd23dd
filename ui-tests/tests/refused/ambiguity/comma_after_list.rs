use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($inputs "," $last attr-dict))]
struct TestOp {
    inputs: Vec<Operand<Index>>,
    last: Operand<Index>,
}

fn main() {}
