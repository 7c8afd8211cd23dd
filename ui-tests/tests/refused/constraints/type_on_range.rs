use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    inputs: Operands<AnyType>,
}

fn main() {}
