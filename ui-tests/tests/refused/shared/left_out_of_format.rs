use irdl_ir::prelude::*;

#[irdl_fields(format($size))]
struct Extent {
    size: Operand<Index>,
}

#[irdl_op(name = "test.op", format(attr-dict))]
struct TestOp {
    extent: Fields<Extent>,
}

fn main() {}
