use irdl_ir::prelude::*;

#[irdl_type(name = "test.ty")]
struct TestType {
    width: i64,
}

impl TestType {
    fn verify(self, _: &Context) -> Verified {
        Ok(())
    }
}

fn main() {}
