use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(attr-dict type($outputs) "," type($last)))]
struct TestOp {
    outputs: Vec<Res<AnyType>>,
    last: Res<AnyType>,
}

fn main() {}
