use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", traits(SameOperandsAndResultType))]
struct TestOp {
    input: Operand<AnyType>,
    output: Res<AnyType>,
}

fn main() {}
