use irdl_ir::prelude::*;

#[irdl_attr(name = "test.mode")]
enum Mode {
    Fast,
    #[irdl(keyword = "fast")]
    Quick,
}

fn main() {}
