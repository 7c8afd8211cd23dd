use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format = "`(` $inptu `)` attr-dict")]
struct TestOp {
    input: Operand<Index>,
}

fn main() {}
