use irdl_ir::prelude::*;

#[irdl_interface]
trait Cost {
    const COST: u32;
}

fn main() {}
