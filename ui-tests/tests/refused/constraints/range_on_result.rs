use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    output: Res<TypeRange>,
}

fn main() {}
