use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(("from" $start^ "to" $end^)? attr-dict))]
struct TestOp {
    start: Option<Operand<Index>>,
    end: Option<Operand<Index>>,
}

fn main() {}
