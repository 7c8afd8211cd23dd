use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(attr-dict cases("case", $numbers, $bodies)))]
struct TestOp {
    numbers: Prop<DenseArray<i64>>,
    bodies: Vec<Region>,
}

fn main() {}
