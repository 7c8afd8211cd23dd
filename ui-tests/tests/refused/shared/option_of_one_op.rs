use irdl_ir::prelude::*;

#[irdl_fields(name = "test.op")]
struct Extent {
    size: Operand<Index>,
}

#[irdl_op(name = "test.op")]
struct TestOp {
    extent: Fields<Extent>,
}

fn main() {}
