use irdl_ir::prelude::*;

#[irdl_op(name = "test.op" traits(Pure))]
struct TestOp {
    input: Operand<Index>,
}

#[irdl_dialect(name = "test", ops(TestOp))]
struct TestDialect;

fn main() {}
