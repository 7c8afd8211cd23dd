use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", fold)]
struct TestOp {
    output: Res<Index>,
}

fn main() {}
