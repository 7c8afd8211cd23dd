use irdl_ir::prelude::*;

#[irdl_type(name = "test.ty")]
struct TestType {
    width: u128,
}

fn main() {}
