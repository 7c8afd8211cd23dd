use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", traits(ConstantLike))]
struct TestOp {
    input: Operand<Index>,
    output: Res<Index>,
}

fn main() {}
