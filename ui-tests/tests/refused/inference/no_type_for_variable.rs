use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($lhs "," $rhs attr-dict))]
struct TestOp<T: AnyInteger> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    sum: Res<T>,
}

fn main() {}
