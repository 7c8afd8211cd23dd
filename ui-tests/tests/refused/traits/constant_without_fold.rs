use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", traits(ConstantLike))]
struct TestOp {
    output: Res<Index>,
}

fn main() {}
