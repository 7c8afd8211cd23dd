use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    cases: Vec<Region>,
    fallback: Option<Region>,
}

fn main() {}
