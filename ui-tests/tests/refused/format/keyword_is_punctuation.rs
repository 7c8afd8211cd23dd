use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(keyword($side, "<", ">") attr-dict))]
struct TestOp {
    side: Prop<StringAttr>,
}

fn main() {}
