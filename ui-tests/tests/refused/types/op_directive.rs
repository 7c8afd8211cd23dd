use irdl_ir::prelude::*;

#[irdl_type(name = "test.ty", format("<" $width ">" attr-dict))]
struct TestType {
    width: i64,
}

fn main() {}
