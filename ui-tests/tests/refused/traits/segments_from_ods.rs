use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", traits(AttrSizedOperandSegments))]
struct TestOp {
    inputs: Vec<Operand<AnyType>>,
    outputs: Vec<Operand<AnyType>>,
}

fn main() {}
