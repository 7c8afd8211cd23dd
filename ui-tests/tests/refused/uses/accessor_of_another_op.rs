use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    input: Operand<Index>,
}

#[irdl_op(name = "test.other")]
struct OtherOp {
    source: Operand<Index>,
}

fn source(op: TestOp, ir: &Ir) -> Value {
    op.source(ir)
}

fn main() {}
