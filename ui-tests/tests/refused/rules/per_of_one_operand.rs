use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp {
    source: Operand<AnyRankedTensor>,
    #[irdl(per = source)]
    indices: Vec<Operand<Index>>,
}

fn main() {}
