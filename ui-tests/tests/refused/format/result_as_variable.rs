use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(attr-dict ":" $output))]
struct TestOp {
    output: Res<AnyType>,
}

fn main() {}
