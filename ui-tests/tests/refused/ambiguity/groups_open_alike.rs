use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(("with" $first^)? ("with" $second^)? attr-dict))]
struct TestOp {
    first: Option<Operand<Index>>,
    second: Option<Operand<Index>>,
}

fn main() {}
