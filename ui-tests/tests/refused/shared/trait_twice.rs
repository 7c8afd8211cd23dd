use irdl_ir::prelude::*;

#[irdl_fields(traits(Pure))]
struct Extent {
    size: Operand<Index>,
}

#[irdl_op(name = "test.op", traits(Pure))]
struct TestOp {
    extent: Fields<Extent>,
}

fn main() {}
