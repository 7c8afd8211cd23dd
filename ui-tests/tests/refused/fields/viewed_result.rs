use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    #[irdl(viewed)]
    view: Res<AnyMemRef>,
}

fn main() {}
