use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", infer_result_types = |_, _| Ok(List::new()))]
struct TestOp;

fn main() {}
