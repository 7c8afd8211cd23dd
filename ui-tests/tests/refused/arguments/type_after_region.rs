use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($element = $input $body attr-dict ":" type($input)))]
struct TestOp<T: AnyType> {
    input: Operand<T>,
    body: Region<SingleBlock>,
    element: Arg<T>,
}

fn main() {}
