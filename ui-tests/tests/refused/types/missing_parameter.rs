use irdl_ir::prelude::*;

#[irdl_type(name = "test.ty", format("<" $width ">"))]
struct TestType {
    width: i64,
    element: AnyType,
}

fn main() {}
