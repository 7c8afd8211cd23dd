use irdl_ir::prelude::*;

#[irdl_op(verify = |_, _| Ok(()), family(FirstOp(name = "test.first"), SecondOp(name = "test.second")))]
struct TestOp;

impl SecondOp {
    fn verify(self, _: &Ir) -> Verified {
        Ok(())
    }
}

fn main() {}
