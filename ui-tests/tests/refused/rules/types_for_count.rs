use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", require(indices == source.rank()))]
struct TestOp {
    source: Operand<AnyRankedTensor>,
    indices: Vec<Operand<Index>>,
}

fn main() {}
