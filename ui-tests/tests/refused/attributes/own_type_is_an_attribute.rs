use irdl_ir::prelude::*;

#[irdl_attr(name = "test.attr")]
struct TestAttr {
    #[irdl(self_type)]
    ty: String,
}

fn main() {}
