use irdl_ir::prelude::*;

#[irdl_dialect(name = "test", materialize_constant)]
struct TestDialect;

fn main() {}
