use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($input attr-dict ":" type($input)))]
struct TestOp<T: AnyInteger> {
    input: Operand<T>,
    output: Res<WiderThan<T>>,
}

struct WiderThan<T>(std::marker::PhantomData<T>);

impl<T: Constraint> Constraint for WiderThan<T> {
    type Subject = IntegerType;

    fn verify(ty: IntegerType, bindings: &Bindings) -> bool {
        bindings.infer::<T, Type>().is_some_and(|other| ty.bit_width(bindings) > other.bit_width(bindings))
    }

    fn describe(bindings: &Bindings) -> String {
        format!("wider than {}", T::describe(bindings))
    }
}

fn main() {}
