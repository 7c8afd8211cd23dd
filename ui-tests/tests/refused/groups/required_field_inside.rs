use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(("from" $start^ "to" $end)? attr-dict))]
struct TestOp {
    start: Option<Operand<Index>>,
    end: Operand<Index>,
}

fn main() {}
