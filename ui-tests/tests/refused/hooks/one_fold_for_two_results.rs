use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", fold)]
struct TestOp {
    low: Res<I32>,
    high: Res<I32>,
}

impl TestOp {
    fn fold(self, _: &Ir) -> Option<Folded> {
        None
    }
}

fn main() {}
