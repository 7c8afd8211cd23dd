use irdl_ir::prelude::*;

#[irdl_attr]
enum Mode {
    Fast,
}

fn main() {}
