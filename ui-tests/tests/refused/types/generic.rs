use irdl_ir::prelude::*;

#[irdl_type(name = "test.ty")]
struct TestType<T: AnyType> {
    element: T,
}

fn main() {}
