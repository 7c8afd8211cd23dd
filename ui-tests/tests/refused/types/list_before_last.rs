use irdl_ir::prelude::*;

#[irdl_type(name = "test.ty")]
struct TestType {
    sizes: Vec<i64>,
    element: AnyType,
}

fn main() {}
