use irdl_ir::prelude::*;

#[irdl_type(name = "test.ty")]
struct TestType {
    width: Prop<i64>,
}

fn main() {}
