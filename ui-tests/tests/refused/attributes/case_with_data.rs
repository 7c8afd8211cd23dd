use irdl_ir::prelude::*;

#[irdl_attr(name = "test.mode")]
enum Mode {
    Fast(u32),
}

fn main() {}
