use irdl_ir::prelude::*;

#[irdl_type(name = "test.ty")]
struct TestType {
    #[irdl(default = 1)]
    width: Option<i64>,
}

fn main() {}
