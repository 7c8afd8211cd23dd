use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp;

#[irdl_dialect(name = "other", ops(TestOp))]
struct TestDialect;

fn main() {}
