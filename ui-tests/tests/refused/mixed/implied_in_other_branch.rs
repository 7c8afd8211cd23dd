use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(("with" "(" $inits^ ")"):("step" $step)? attr-dict))]
struct TestOp {
    inits: Vec<Operand<Index>>,
    #[irdl(implied = 1)]
    step: Prop<i64>,
}

fn main() {}
