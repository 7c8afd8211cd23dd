use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    source: Operand<AnyRankedTensor>,
    #[irdl(like = source)]
    results: Vec<Res<AnyType>>,
}

fn main() {}
