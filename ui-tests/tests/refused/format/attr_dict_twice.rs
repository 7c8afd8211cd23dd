use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(attr-dict $input attr-dict-with-keyword))]
struct TestOp {
    input: Operand<Index>,
}

fn main() {}
