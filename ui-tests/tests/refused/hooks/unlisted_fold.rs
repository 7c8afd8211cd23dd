use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    output: Res<Index>,
}

impl TestOp {
    fn fold(self, _: &Ir) -> Option<Folded> {
        None
    }
}

fn main() {}
