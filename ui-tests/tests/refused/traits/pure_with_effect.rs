use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", traits(Pure))]
struct TestOp {
    #[irdl(write)]
    buffer: Operand<AnyMemRef>,
}

fn main() {}
