use irdl_ir::prelude::*;

#[irdl_pass(name = "--tidy")]
struct Tidy;

fn main() {}
