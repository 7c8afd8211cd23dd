use irdl_ir::prelude::*;

#[irdl_interface]
trait Cost {
    fn cost<T>(self, model: T) -> u32;
}

fn main() {}
