use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp;

impl TestOp {
    fn parse(_: &mut OpParser) -> ParseResult {
        Ok(())
    }
}

fn main() {}
