use irdl_ir::prelude::*;

#[irdl_type(name = "test.ty")]
struct TestType {
    #[irdl(self_type)]
    element: AnyType,
}

fn main() {}
