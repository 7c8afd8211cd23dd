use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", require(count(indices) > 0 && count(indices) < 3))]
struct TestOp {
    indices: Vec<Operand<Index>>,
}

fn main() {}
