use irdl_ir::prelude::*;

#[irdl_type(name = "test.ty")]
struct TestType {
    #[irdl(default = -1)]
    space: NonNegative<i64>,
}

fn main() {}
