use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", traits(Pure), traits(Commutative))]
struct TestOp {
    input: Operand<Index>,
}

fn main() {}
