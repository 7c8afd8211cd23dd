use irdl_ir::prelude::*;

#[irdl_dialect(name = "test")]
struct TestDialect;

impl TestDialect {
    fn materialize_constant(_: &mut Rewriter, _: Attribute, _: Type) -> Option<Value> {
        None
    }
}

fn main() {}
