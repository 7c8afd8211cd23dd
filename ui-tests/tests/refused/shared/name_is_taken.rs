use irdl_ir::prelude::*;

#[irdl_fields]
struct Extent {
    size: Operand<Index>,
}

#[irdl_op(name = "test.op")]
struct TestOp {
    size: Operand<Index>,
    extent: Fields<Extent>,
}

fn main() {}
