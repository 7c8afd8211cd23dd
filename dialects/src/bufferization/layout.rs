//! Giving a buffer another type: by a cast where that is sure to be right, and otherwise by a copy.

use irdl_ir::prelude::*;

use crate::mixed::ToValue;
use crate::{memref, shape};

/// `buffer` as a value of type `ty`. If no cast is sure to be right, `copy` must make a buffer with the same
/// contents, from a type and its dynamic sizes.
///
/// It fails, and creates nothing, if neither can be done.
pub fn cast_or_copy(
    rewriter: &mut Rewriter<'_>,
    buffer: Value,
    ty: Type,
    copy: impl FnOnce(&mut Rewriter<'_>, MemRefType, &[Value]) -> Result<Value, Diagnostic>,
) -> Result<Value, Diagnostic> {
    let from = buffer.ty(rewriter);
    if from == ty || is_sure_to_cast(rewriter, from, ty) {
        return Ok(memref::CastOp::if_needed(rewriter, buffer, ty));
    }
    let Some(allocated) = type_of_copy(rewriter, from, ty) else {
        bail!("a {} cannot become a {}", from.display(rewriter), ty.display(rewriter))
    };
    let shape = List::from(allocated.shape(rewriter));
    let dynamic = (0..shape.len()).filter(|&dimension| shape[dimension] == DYNAMIC);
    let sizes: List<Value> = dynamic
        .map(|dimension| memref::DimOp::size(rewriter, buffer, dimension).to_value(rewriter))
        .collect();
    let copy = copy(rewriter, allocated, &sizes)?;
    Ok(memref::CastOp::if_needed(rewriter, copy, ty))
}

/// Whether the cast is valid, and claims nothing about the layout that could be false at run time.
fn is_sure_to_cast(cx: &Context, from: Type, to: Type) -> bool {
    let Some(from) = from.cast::<BaseMemRefType>(cx) else { return false };
    let Some(to) = to.cast::<BaseMemRefType>(cx) else { return false };
    if !from.can_cast_to(cx, to) {
        return false;
    }
    // An unranked type claims nothing, and proves nothing.
    let Some(to) = to.cast::<MemRefType>(cx) else { return true };
    from.cast::<MemRefType>(cx).is_some_and(|from| implies_layout(cx, from, to))
}

/// Whether every buffer of type `known` has the layout that `claimed` states.
fn implies_layout(cx: &Context, known: MemRefType, claimed: MemRefType) -> bool {
    if known.layout(cx) == claimed.layout(cx) {
        return true;
    }
    let Some((known_strides, known_offset)) = known.strides_and_offset(cx) else { return false };
    let Some((claimed_strides, claimed_offset)) = claimed.strides_and_offset(cx) else { return false };
    // The dynamic strides of the identity layout are not free, but follow from the sizes.
    if claimed.has_identity_layout(cx) && claimed_strides.contains(&DYNAMIC) {
        return false;
    }
    shape::is_implied_by(&claimed_strides, &known_strides)
        && shape::is_implied_by(&[claimed_offset], &[known_offset])
}

/// A type that can be allocated, filled from a `from` and cast to a `to`.
fn type_of_copy(cx: &Context, from: Type, to: Type) -> Option<MemRefType> {
    let from = from.cast::<MemRefType>(cx)?;
    let to = to.cast::<MemRefType>(cx)?;
    let is_static = to
        .strides_and_offset(cx)
        .is_none_or(|(strides, offset)| offset != DYNAMIC && !strides.contains(&DYNAMIC));
    let allocated = if is_static { to } else { to.with_layout(cx, None) };
    let fits =
        from.element_type(cx) == to.element_type(cx) && shapes_compatible(from.shape(cx), to.shape(cx));
    (fits && is_sure_to_cast(cx, *allocated, *to)).then_some(allocated)
}
