use irdl_ir::prelude::*;

#[irdl_attr(integer = i64)]
enum Mode {
    Fast,
}

#[irdl_dialect(name = "test", attributes(Mode))]
struct TestDialect;

fn main() {}
