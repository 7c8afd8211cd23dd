//! The rules on sizes and indices that tensors and memrefs share.

use irdl_ir::prelude::*;

use crate::mixed::Mixed;

/// The sum of two numbers of a type, which is [`DYNAMIC`] if either is or if it overflows.
pub fn add(left: i64, right: i64) -> i64 {
    if left == DYNAMIC || right == DYNAMIC { DYNAMIC } else { left.checked_add(right).unwrap_or(DYNAMIC) }
}

/// As [`add`], for a product. Zero times anything is zero.
pub fn multiply(left: i64, right: i64) -> i64 {
    match (left, right) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => left.checked_mul(right).unwrap_or(DYNAMIC),
    }
}

/// Whether every static number of `stated` is the same in `known`, which is as long.
pub fn is_implied_by(stated: &[i64], known: &[i64]) -> bool {
    stated.len() == known.len()
        && stated.iter().zip(known).all(|(&stated, &known)| stated == DYNAMIC || stated == known)
}

/// Sizes or strides as a message shows them: `[4, ?]`.
pub fn display(cx: &Context, numbers: &[i64]) -> String {
    let items = Printer::standalone(cx, |printer| {
        printer.separated(numbers.iter().copied(), Printer::integer_or_dynamic);
    });
    format!("[{items}]")
}

/// Whether two types can have the same shape at run time.
#[cfg(feature = "tensor")]
pub fn are_compatible(cx: &Context, from: impl Into<ShapedType>, to: impl Into<ShapedType>) -> bool {
    let from: ShapedType = from.into();
    let to: ShapedType = to.into();
    from.shape(cx).zip(to.shape(cx)).is_none_or(|(from, to)| shapes_compatible(from, to))
}

/// The size of a dimension of a tensor or memref, if its type states it.
pub fn static_size(ir: &Ir, value: Value, dimension: usize) -> Option<i64> {
    value.ty(ir).cast::<ShapedType>(ir)?.shape(ir)?.get(dimension).copied().filter(|&size| size != DYNAMIC)
}

/// Whether a type may state this number as a size.
pub fn is_size(number: i64) -> bool {
    number >= 0
}

/// The shape and the dynamic sizes that are left once constant sizes are static, if there is any such.
pub fn with_constant_sizes(ir: &Ir, shape: &[i64], sizes: &[Value]) -> Option<(List<i64>, List<Value>)> {
    let refined = Mixed::split(&Mixed::with_constants(ir, &Mixed::join(shape, sizes), is_size));
    (refined.1.len() < sizes.len()).then_some(refined)
}

/// The shape with each static size of either, if they can be the same.
#[cfg(feature = "tensor")]
pub fn join(left: &[i64], right: &[i64]) -> Option<List<i64>> {
    // `DYNAMIC` is below every size.
    shapes_compatible(left, right)
        .then(|| left.iter().zip(right).map(|(&left, &right)| left.max(right)).collect())
}

/// What an op that gives this number as an `index` folds to.
pub fn folded_index(cx: &Context, number: i64) -> Folded {
    Folded::Constant(IntegerAttr::new(cx, Type::INDEX, number).into())
}

/// What an op that at most changes a type folds to.
pub fn if_same_type(ir: &Ir, source: Value, result: Value) -> Option<Folded> {
    (source.ty(ir) == result.ty(ir)).then_some(source.into())
}
