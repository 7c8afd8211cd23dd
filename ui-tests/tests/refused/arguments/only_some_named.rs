use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($row $body attr-dict))]
struct TestOp {
    body: Region<SingleBlock>,
    row: Arg<Index>,
    column: Arg<Index>,
}

fn main() {}
