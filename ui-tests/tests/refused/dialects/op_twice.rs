use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp;

#[irdl_dialect(name = "test", ops(TestOp, TestOp))]
struct TestDialect;

fn main() {}
