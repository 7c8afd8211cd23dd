use irdl_ir::prelude::*;

#[irdl_op(name = "test", format($lsh "," $rhs ("by" $step)? ":" type($lhs)))]
struct TestOp<T: AnyType> {
    lhs: Operand<Index>,
    #[irdl(default = 1)]
    rhs: Operand<Index>,
    step: Option<Operand<Index>>,
}

fn main() {}
