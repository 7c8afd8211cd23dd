use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    sizes: Vec<Mixed>,
    dynamic_sizes: Vec<Operand<Index>>,
}

fn main() {}
