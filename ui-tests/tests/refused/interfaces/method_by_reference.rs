use irdl_ir::prelude::*;

#[irdl_interface]
trait Cost {
    fn cost(&self, ir: &Ir) -> u32;
}

fn main() {}
