use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    body: Region<SingleBlock>,
    indices: Vec<Arg<Index>>,
    carried: Vec<Arg<AnyType>>,
}

fn main() {}
