use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(oilist("size" $width | "size" $height) attr-dict))]
struct TestOp {
    width: Option<Prop<i64>>,
    height: Option<Prop<i64>>,
}

fn main() {}
