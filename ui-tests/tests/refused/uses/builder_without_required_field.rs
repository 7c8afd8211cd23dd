use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp<T: AnyInteger> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    sum: Res<T>,
}

fn build(rewriter: &mut Rewriter, lhs: Value) {
    TestOp::builder(lhs).build(rewriter);
}

fn main() {}
