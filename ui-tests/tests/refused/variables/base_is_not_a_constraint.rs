use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp<T: Plain> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    sum: Res<T>,
}

struct Plain;

fn main() {}
