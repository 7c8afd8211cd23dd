use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", trait_list(Pure))]
struct TestOp {
    input: Operand<Index>,
}

fn main() {}
