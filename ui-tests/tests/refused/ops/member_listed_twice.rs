use irdl_ir::prelude::*;

#[irdl_op(family(AddOp(name = "test.add"), AddOp(name = "test.sub")))]
struct BinaryOp {
    input: Operand<Index>,
}

fn main() {}
