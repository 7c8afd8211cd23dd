use irdl_ir::prelude::*;

#[irdl_op(spec_type = char, family(AddOp(name = "test.add", spec = '+'), SubOp(name = "test.sub")))]
struct BinaryOp {
    input: Operand<Index>,
}

fn main() {}
