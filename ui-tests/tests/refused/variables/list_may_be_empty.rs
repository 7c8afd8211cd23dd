use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp<T: AnyType> {
    inputs: Operands<RangeOf<T, AtLeast<0>>>,
}

fn main() {}
