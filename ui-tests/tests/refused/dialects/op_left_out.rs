use irdl_ir::prelude::*;

#[irdl_dialect(name = "test")]
struct TestDialect;

#[irdl_op(name = "test.op")]
struct TestOp;

fn main() {}
