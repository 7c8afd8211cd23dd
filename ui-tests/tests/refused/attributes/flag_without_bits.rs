use irdl_ir::prelude::*;

#[irdl_attr(name = "test.mode", flags)]
enum Mode {
    Fast = 1,
    Exact,
}

fn main() {}
