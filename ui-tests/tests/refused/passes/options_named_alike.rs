use irdl_ir::prelude::*;

#[irdl_pass(name = "tidy")]
struct Tidy {
    depth: u32,
    #[irdl(name = "depth")]
    limit: u32,
}

fn main() {}
