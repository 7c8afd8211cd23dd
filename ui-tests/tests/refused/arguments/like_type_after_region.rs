use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format("(" $carried = $inits ")" $body attr-dict ":" type($inits)))]
struct TestOp {
    inits: Vec<Operand<AnyType>>,
    body: Region<SingleBlock>,
    #[irdl(like = inits)]
    carried: Vec<Arg<AnyType>>,
}

fn main() {}
