use irdl_ir::prelude::*;

#[irdl_fields]
pub struct Extent {
    size: Operand<Index>,
}

#[irdl_op(name = "test.op")]
struct TestOp {
    extent: Fields<Extend>,
}

fn main() {}
