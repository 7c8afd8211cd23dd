use irdl_ir::prelude::*;

#[irdl_dialect(name = "my.test")]
struct TestDialect;

fn main() {}
