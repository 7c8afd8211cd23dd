use irdl_ir::prelude::*;

#[irdl_dialect(name = "test")]
struct TestDialect;

#[irdl_type(name = "test.ty")]
struct TestType {
    width: i64,
}

fn main() {}
