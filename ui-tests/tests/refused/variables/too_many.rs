use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp<A: Type, B: Type, C: Type, D: Type, E: Type, F: Type, G: Type, H: Type> {
    a: Operand<A>,
    b: Operand<B>,
    c: Operand<C>,
    d: Operand<D>,
    e: Operand<E>,
    f: Operand<F>,
    g: Operand<G>,
    h: Operand<H>,
}

fn main() {}
