use irdl_ir::prelude::*;

#[irdl_dialect(name = "test")]
struct TestDialect {
    version: u32,
}

fn main() {}
