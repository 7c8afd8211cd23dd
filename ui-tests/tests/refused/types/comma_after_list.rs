use irdl_ir::prelude::*;

#[irdl_type(name = "test.ty", format("<" $sizes "," $element ">"))]
struct TestType {
    sizes: Vec<i64>,
    element: AnyType,
}

fn main() {}
