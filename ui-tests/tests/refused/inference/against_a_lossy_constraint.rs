use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($input attr-dict ":" type($element)))]
struct TestOp<T: AnyTensor> {
    input: Operand<T>,
    element: Res<ElementOf<T>>,
}

fn main() {}
