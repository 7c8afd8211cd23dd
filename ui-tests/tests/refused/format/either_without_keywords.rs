use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(either($is_write, "<", ">") attr-dict))]
struct TestOp {
    is_write: Prop<bool>,
}

fn main() {}
