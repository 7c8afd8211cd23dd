use irdl_ir::prelude::*;

#[irdl_interface(implies(MemoryEffects))]
trait Cheap {}

fn main() {}
