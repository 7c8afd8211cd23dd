use irdl_ir::prelude::*;

#[irdl_op(family(AddOp(name = "test.add"), SubOp(name = "test.add")))]
struct BinaryOp {
    input: Operand<Index>,
}

fn main() {}
