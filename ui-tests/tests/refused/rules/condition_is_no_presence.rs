use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", require(if count(indices) > 1 { has(flag) }))]
struct TestOp {
    indices: Vec<Operand<Index>>,
    flag: Flag,
}

fn main() {}
