use irdl_ir::prelude::*;

#[irdl_interface]
trait Cost {
    fn cost(self, ir: &Ir) -> u32;
}

#[irdl_op(name = "test.op")]
struct TestOp;

impl Cost for TestOp {
    fn cost(self, _: &Ir) -> u32 {
        1
    }
}

fn main() {}
