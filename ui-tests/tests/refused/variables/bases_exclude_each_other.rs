use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp<T: AnyInteger + AnyFloat> {
    input: Operand<T>,
    output: Res<T>,
}

fn main() {}
