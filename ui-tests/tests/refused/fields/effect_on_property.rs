use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    #[irdl(read)]
    name: Prop<String>,
}

fn main() {}
