use irdl_ir::prelude::*;

#[irdl_dialect(name = "test", ops(FirstOp))]
struct TestDialect;

#[irdl_op(family(FirstOp(name = "test.first"), SecondOp(name = "test.second")))]
struct TestOp;

fn main() {}
