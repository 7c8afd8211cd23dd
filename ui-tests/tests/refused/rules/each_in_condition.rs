use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", require(if each(inputs).is_scalable() { has(flag) }))]
struct TestOp {
    inputs: Vec<Operand<AnyVector>>,
    flag: Flag,
}

fn main() {}
