use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    input: Option<Operand<Index>>,
}

fn input(op: TestOp, ir: &Ir) -> Value {
    op.input(ir)
}

fn main() {}
