use irdl_ir::prelude::*;

#[irdl_type(name = "test.ty", verify)]
struct TestType {
    width: i64,
}

fn main() {}
