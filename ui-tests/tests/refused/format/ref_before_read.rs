use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(custom<Sizes>(ref($input)) $input attr-dict))]
struct TestOp {
    input: Operand<Index>,
}

fn main() {}
