use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($lhs = $rhs attr-dict))]
struct TestOp {
    lhs: Operand<Index>,
    rhs: Operand<Index>,
}

fn main() {}
