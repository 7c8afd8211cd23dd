use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($size attr-dict ":" type($size)))]
struct TestOp {
    size: Prop<i64>,
}

fn main() {}
