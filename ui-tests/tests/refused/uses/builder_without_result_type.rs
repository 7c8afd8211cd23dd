use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    output: Res<AnyType>,
}

fn build(rewriter: &mut Rewriter) {
    TestOp::builder().build(rewriter);
}

fn main() {}
