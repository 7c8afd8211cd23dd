use irdl_ir::prelude::*;

#[irdl_interface(on = Value)]
trait Cheap {}

fn main() {}
