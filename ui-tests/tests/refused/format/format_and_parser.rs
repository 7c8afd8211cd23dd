use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", parse, print, format(attr-dict))]
struct TestOp;

fn main() {}
