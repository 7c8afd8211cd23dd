use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($flag attr-dict ":" leading-type($flag, $result)))]
struct TestOp {
    flag: Operand<AnyType>,
    result: Res<AnyType>,
}

fn main() {}
