use irdl_ir::prelude::*;

#[irdl_type(name = "test.ty")]
struct TestType;

#[irdl_dialect(name = "test", ops(TestType))]
struct TestDialect;

fn main() {}
