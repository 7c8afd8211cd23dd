use irdl_ir::prelude::*;

#[irdl_fields(format($sise))]
struct Extent {
    size: Operand<Index>,
}

#[irdl_op(name = "test.op", format($extent attr-dict))]
struct TestOp {
    extent: Fields<Extent>,
}

fn main() {}
