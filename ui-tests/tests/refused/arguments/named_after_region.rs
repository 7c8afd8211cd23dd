use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($body $index attr-dict))]
struct TestOp {
    body: Region<SingleBlock>,
    index: Arg<Index>,
}

fn main() {}
