//! `TensorFromMemRefConstraint`, as a constraint by itself.

#![cfg(feature = "bufferization")]

use irdl_dialects::bufferization::TensorFromMemRefConstraint;
use irdl_ir::prelude::*;

type OfVariable = TensorFromMemRefConstraint<VarConstraint<0, AnyMemRef>>;

fn bound_to<'a>(cx: &'a Context, memref: &str) -> Bindings<'a> {
    let mut bindings = Bindings::new(cx);
    bindings.bind::<VarConstraint<0, AnyMemRef>>(Type::parse(cx, memref).unwrap());
    bindings
}

#[test]
fn verifies_shape_and_element_type() {
    let cx = &Context::new();
    for (memref, tensor, holds) in [
        ("memref<2x?xf32>", "tensor<2x?xf32>", true),
        ("memref<2xf32, strided<[3], offset: ?>, 1>", "tensor<2xf32>", true),
        ("memref<*xi8>", "tensor<*xi8>", true),
        ("memref<2xf32>", "tensor<?xf32>", false),
        ("memref<2xf32>", "tensor<2xf64>", false),
        ("memref<2xf32>", "tensor<*xf32>", false),
        ("memref<2xf32>", "memref<2xf32>", false),
    ] {
        let verdict = bound_to(cx, memref).check::<OfVariable>(Type::parse(cx, tensor).unwrap());
        assert_eq!(verdict, holds, "{memref} and {tensor}");
    }
}

#[test]
fn verifies_against_a_constraint_with_no_variable() {
    let cx = &Context::new();
    let holds = |tensor| {
        Bindings::new(cx)
            .check::<TensorFromMemRefConstraint<RankedMemRefOf<F32>>>(Type::parse(cx, tensor).unwrap())
    };
    assert_eq!(["tensor<4xf32>", "tensor<4xi8>", "tensor<*xf32>"].map(holds), [true, false, false]);
}

#[test]
fn infers_once_the_memref_is_bound() {
    let cx = &Context::new();
    assert_eq!(Bindings::new(cx).infer::<OfVariable, Type>(), None);
    for (memref, tensor) in [("memref<2x?xf32, 1>", "tensor<2x?xf32>"), ("memref<*xi8>", "tensor<*xi8>")] {
        assert_eq!(bound_to(cx, memref).infer::<OfVariable, Type>(), Type::parse(cx, tensor).ok());
    }
}

#[test]
fn its_base_is_any_tensor() {
    assert_eq!(OfVariable::bases(), AnyTensor::bases());
}
