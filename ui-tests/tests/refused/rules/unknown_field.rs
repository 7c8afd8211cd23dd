use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", require(count(indexes) == source.rank()))]
struct TestOp {
    source: Operand<AnyRankedTensor>,
    indices: Vec<Operand<Index>>,
}

fn main() {}
