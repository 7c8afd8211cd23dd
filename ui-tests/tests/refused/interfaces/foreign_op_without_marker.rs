use irdl_ir::prelude::*;

#[irdl_interface]
trait Cheap {}

impl Cheap for builtin::ModuleOp {}

fn main() {}
