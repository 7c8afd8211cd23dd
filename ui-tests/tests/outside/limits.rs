//! Declarations as large as those of an imported dialect.

use irdl_ir::prelude::*;

use crate::{assert_round_trips, ir_with, read};

#[irdl_dialect(name = "large", ops(ChoiceOp, VariablesOp, FlagsOp, Parent, ChildOp, SumOp))]
struct LargeDialect;

#[irdl_op(name = "large.choice", format(attr-dict ":" type($scalar) "," type($matrix)))]
struct ChoiceOp {
    scalar: Res<Or<I1, I8, I16, I32, I64, F16, F32>>,
    matrix: Res<And<AnyTensor, StaticShape, Rank<2>, Not<TensorOf<I1>>, TensorOf<Or<F32, I1>>>>,
}

#[irdl_op(name = "large.variables", format(attr-dict ":" type($a) type($b) type($c) type($d) type($e) type($f) type($g) type($h) type($j) type($k)))]
struct VariablesOp<
    A: AnyType,
    B: AnyType,
    C: AnyType,
    D: AnyType,
    E: AnyType,
    F: AnyType,
    G: AnyType,
    H: AnyType,
    J: AnyType,
    K: AnyType,
> {
    a: Res<A>,
    b: Res<B>,
    c: Res<C>,
    d: Res<D>,
    e: Res<E>,
    f: Res<F>,
    g: Res<G>,
    h: Res<H>,
    j: Res<J>,
    k: Res<K>,
    inferred: Res<WithElement<K, J>>,
}

#[rustfmt::skip]
#[irdl_op(name = "large.flags", format(("last" $z^)? attr-dict))]
struct FlagsOp {
    f00: Flag, f01: Flag, f02: Flag, f03: Flag, f04: Flag, f05: Flag, f06: Flag, f07: Flag, f08: Flag, f09: Flag,
    f10: Flag, f11: Flag, f12: Flag, f13: Flag, f14: Flag, f15: Flag, f16: Flag, f17: Flag, f18: Flag, f19: Flag,
    f20: Flag, f21: Flag, f22: Flag, f23: Flag, f24: Flag, f25: Flag, f26: Flag, f27: Flag, f28: Flag, f29: Flag,
    f30: Flag, f31: Flag, f32: Flag, f33: Flag, f34: Flag, f35: Flag, f36: Flag, f37: Flag, f38: Flag, f39: Flag,
    f40: Flag, f41: Flag, f42: Flag, f43: Flag, f44: Flag, f45: Flag, f46: Flag, f47: Flag, f48: Flag, f49: Flag,
    f50: Flag, f51: Flag, f52: Flag, f53: Flag, f54: Flag, f55: Flag, f56: Flag, f57: Flag, f58: Flag, f59: Flag,
    f60: Flag, f61: Flag, f62: Flag, f63: Flag, f64: Flag, f65: Flag, f66: Flag, f67: Flag, f68: Flag, f69: Flag,
    z: Flag,
}

#[irdl_op(traits(NoTerminator), format($body attr-dict), family(
    A(name = "large.a"), B(name = "large.b"), C(name = "large.c"), D(name = "large.d"), E(name = "large.e"),
))]
struct Parent {
    body: Region,
}

#[irdl_op(name = "large.child", traits(HasParent<A, B, C, D, E>), format(attr-dict))]
struct ChildOp;

#[irdl_op(name = "large.sum", format($terms attr-dict ":" type($terms)))]
struct SumOp<T: AnyInteger> {
    terms: Operands<RangeOf<T, AtLeast<1>>>,
    sum: Res<T>,
}

fn error(text: &str) -> String {
    read(&mut ir_with(LargeDialect), text).unwrap_err().message().into()
}

#[test]
fn large_declarations_are_read_and_printed() {
    let mut ir = ir_with(LargeDialect);
    let text = "%c:2 = large.choice : f32, tensor<2x2xf32>
                %v:11 = large.variables : i1 i2 i3 i4 i5 i6 i7 i8 i9 vector<2xf32>
                %s = large.sum %v#7, %v#7 : i8, i8
                large.flags last {f69}
                large.e { large.child }";
    let module = read(&mut ir, text).unwrap();
    assert_round_trips(&ir, module);
    let variables: VariablesOp = module.walk(&ir).next().unwrap();
    assert_eq!(variables.inferred_type(&ir).display(&ir).to_string(), "vector<2xi9>");
    assert_eq!(module.walk::<SumOp>(&ir).next().unwrap().sum(&ir).ty(&ir), Type::I8);
    assert!(module.to_text(&ir).contains("large.flags last {f69}"));
}

#[test]
fn every_part_is_checked_and_described() {
    let scalar = error("%c:2 = large.choice : f64, tensor<2x2xf32>");
    assert!(scalar.contains("must be i1 or i8 or i16 or i32 or i64 or f16 or f32, but is f64"), "{scalar}");
    let matrix = error("%c:2 = large.choice : f32, tensor<2x2xf64>");
    assert!(matrix.contains("whose element type is (f32 or i1)), but is"), "{matrix}");
    assert!(error("large.child").ends_with("'large.a' or 'large.b' or 'large.c' or 'large.d' or 'large.e'"));
}

#[test]
fn a_list_that_is_never_empty_binds_its_element() {
    let mixed = error(r#"%x:2 = "a.b"() : () -> (i8, i16)  %s = large.sum %x#0, %x#1 : i8, i16"#);
    assert!(mixed.contains("operand `terms` must be"), "{mixed}");
}
