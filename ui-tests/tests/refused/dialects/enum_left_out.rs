use irdl_ir::prelude::*;

#[irdl_dialect(name = "test")]
struct TestDialect;

#[irdl_attr(name = "test.speed")]
enum Speed {
    Slow,
    Fast,
}

fn main() {}
