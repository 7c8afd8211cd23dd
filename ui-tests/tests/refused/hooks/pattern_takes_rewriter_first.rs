use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", canonicalize(simplify))]
struct TestOp;

fn simplify(_: &mut Rewriter, _: TestOp) -> Matched {
    None
}

fn main() {}
