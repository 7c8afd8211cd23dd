use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format("(" $carried = $inits ")" $body attr-dict))]
struct TestOp {
    inits: Vec<Operand<Index>>,
    body: Region<SingleBlock>,
    carried: Vec<Arg<Index>>,
}

fn main() {}
