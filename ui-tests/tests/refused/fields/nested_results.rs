use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    outputs: Vec<Vec<Res<Index>>>,
}

fn main() {}
