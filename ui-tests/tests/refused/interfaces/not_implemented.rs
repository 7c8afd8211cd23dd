use irdl_ir::prelude::*;

#[irdl_interface]
trait Cost {
    fn cost(self, ir: &Ir) -> u32;
}

#[irdl_op(name = "test.op", implements(Cost))]
struct TestOp;

fn main() {}
