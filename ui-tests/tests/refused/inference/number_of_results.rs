use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(attr-dict))]
struct TestOp {
    outputs: Vec<Res<Index>>,
}

fn main() {}
