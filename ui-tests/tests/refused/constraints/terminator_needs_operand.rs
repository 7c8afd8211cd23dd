use irdl_ir::prelude::*;

#[irdl_op(name = "test.yield", traits(Terminator))]
struct YieldOp {
    value: Operand<AnyType>,
}

#[irdl_op(name = "test.op")]
struct TestOp {
    body: Region<ImplicitTerminator<YieldOp>>,
}

fn main() {}
