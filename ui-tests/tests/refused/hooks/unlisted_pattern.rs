use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp;

impl TestOp {
    fn canonicalize(self, _: &mut Rewriter) -> Matched {
        None
    }
}

fn main() {}
