use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(oilist($input) attr-dict))]
struct TestOp {
    input: Option<Operand<Index>>,
}

fn main() {}
