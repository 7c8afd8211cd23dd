use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", verify)]
struct TestOp;

impl TestOp {
    fn verify(&self, _: &Ir) -> Verified {
        Ok(())
    }
}

fn main() {}
