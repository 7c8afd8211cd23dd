use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(("with" "(" $inits^ ")" "(" $indices ")")? $body attr-dict))]
struct TestOp {
    inits: Vec<Operand<Index>>,
    body: Region<SingleBlock>,
    indices: Vec<Arg<Index>>,
}

fn main() {}
