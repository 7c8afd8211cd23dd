//! Constraints and checks on where a buffer's elements lie.

use irdl_ir::prelude::*;

/// A ranked memref whose layout comes down to strides and an offset.
pub struct Strided;

impl Constraint for Strided {
    type Subject = MemRefType;

    fn verify(ty: MemRefType, bindings: &Bindings<'_>) -> bool {
        ty.has_identity_layout(bindings) || ty.strides_and_offset(bindings).is_some()
    }

    fn describe(_: &Bindings<'_>) -> String {
        "a strided memref".into()
    }
}

/// A number of bytes that addresses are a multiple of: an `Integer` property that is a power of two.
pub struct Alignment<Integer = i64>(std::marker::PhantomData<Integer>);

impl<Integer: Subject<Value: Into<i64>>> Constraint for Alignment<Integer> {
    type Subject = Integer;

    fn verify(bytes: Integer::Value, _: &Bindings<'_>) -> bool {
        u64::try_from(bytes.into()).is_ok_and(u64::is_power_of_two)
    }

    fn describe(_: &Bindings<'_>) -> String {
        format!("{} that is a power of two", Integer::name())
    }
}

/// A memref with the elements and memory space of `model`, and a strided layout.
pub(super) fn strided_like(
    cx: &Context,
    model: MemRefType,
    shape: &[i64],
    strides: &[i64],
    offset: i64,
) -> MemRefType {
    let layout = StridedLayoutAttr::new(cx, strides, offset).into();
    MemRefType::new(cx, shape, model.element_type(cx), Some(layout), model.memory_space(cx))
}

/// As [`has_identity_or_unit_layout`], for any memref. One of unknown rank states no layout.
pub(super) fn has_identity_layout(cx: &Context, ty: impl Into<Type>) -> bool {
    ty.into().cast::<MemRefType>(cx).is_none_or(|ty| has_identity_or_unit_layout(cx, ty))
}

pub(super) fn wrong_result(cx: &Context, expected: MemRefType, found: MemRefType) -> Diagnostic {
    Diagnostic::error(format!("gives {}, not {}", expected.display(cx), found.display(cx)))
}

/// Whether the type states no layout, or `strided<[1]>`, which MLIR also takes for the identity.
pub fn has_identity_or_unit_layout(cx: &Context, ty: MemRefType) -> bool {
    let is_unit = |layout: StridedLayoutAttr| layout.strides(cx) == [1] && layout.offset(cx) == 0;
    ty.layout(cx).is_none_or(|layout| layout.cast(cx).is_some_and(is_unit))
}
