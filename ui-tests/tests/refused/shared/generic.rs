use irdl_ir::prelude::*;

#[irdl_fields]
struct Extent<T: AnyType> {
    size: Operand<T>,
}

#[irdl_op(name = "test.op")]
struct TestOp {
    extent: Fields<Extent>,
}

fn main() {}
