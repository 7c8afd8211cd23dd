//! Allocating, copying and casting buffers.

use irdl_dialects::bufferization::{ToBufferOp, ToTensorOp, memref_to_tensor};
use irdl_dialects::memref;
use irdl_ir::prelude::*;

use super::BufferRewriter;
use crate::bufferize::copies::dynamic_sizes;
use crate::bufferize::layout::{dynamic_layout_type, memory_space};
use crate::bufferize::options::Options;

impl BufferRewriter<'_, '_> {
    /// Allocates a buffer of a ranked type, through [`Options::allocate`].
    pub fn allocate(&mut self, ty: impl Into<Type>, dynamic_sizes: &[Value]) -> Result<Value, Diagnostic> {
        let Some(ty) = ty.into().cast::<MemRefType>(self) else {
            bail!("an unranked buffer cannot be allocated")
        };
        self.statistics.allocations += 1;
        (self.options.allocate)(self.rewriter, ty, dynamic_sizes, self.options.alignment)
    }

    /// Copies one buffer into another, through [`Options::copy`].
    pub fn copy(&mut self, from: Value, to: Value) -> Result<(), Diagnostic> {
        self.statistics.copies += 1;
        (self.options.copy)(self.rewriter, from, to)
    }

    /// A new buffer of type `ty` with the contents of `buffer`.
    pub fn copy_to_new(&mut self, buffer: Value, ty: impl Into<Type>) -> Result<Value, Diagnostic> {
        let sizes = dynamic_sizes(self, buffer);
        let copy = self.allocate(ty, &sizes)?;
        self.copy(buffer, copy).map(|()| copy)
    }

    /// The buffer of a tensor as a `ty`, through [`cast_or_reallocate`].
    pub fn buffer_as(&mut self, tensor: Value, ty: Type) -> Result<Value, Diagnostic> {
        let buffer = self.buffer(tensor)?;
        cast_or_reallocate(self.rewriter, buffer, ty, self.options)
    }
}

/// Whether the cast is valid, and claims nothing about the layout that could be false at run time.
fn is_sure_to_cast(cx: &Context, from: MemRefType, to: MemRefType) -> bool {
    let claims_more = |known: i64, claimed: i64| known == DYNAMIC && claimed != DYNAMIC;
    let layouts_fit = match (from.strides_and_offset(cx), to.strides_and_offset(cx)) {
        _ if from.layout(cx) == to.layout(cx) => true,
        (Some((known, offset)), Some((claimed, claimed_offset))) => {
            // An identity layout claims strides that depend on the sizes, which its dynamic ones do not show.
            let hides_claims = to.has_identity_layout(cx) && claimed.contains(&DYNAMIC);
            !hides_claims
                && !claims_more(offset, claimed_offset)
                && !known.iter().zip(&claimed).any(|(&it, &other)| claims_more(it, other))
        }
        _ => false,
    };
    layouts_fit && BaseMemRefType::from(from).can_cast_to(cx, to)
}

/// `buffer` as a value of type `ty`: cast where that is sure to be right, and otherwise copied to a new buffer.
pub fn cast_or_reallocate(
    rewriter: &mut Rewriter<'_>,
    buffer: Value,
    ty: Type,
    options: &Options,
) -> Result<Value, Diagnostic> {
    let from = buffer.ty(rewriter);
    let impossible = |cx: &Context| {
        Diagnostic::error(format!("a {} cannot become a {}", from.display(cx), ty.display(cx)))
    };
    if from == ty {
        return Ok(buffer);
    }
    let Some(to) = ty.cast::<MemRefType>(rewriter) else {
        let can_cast = from
            .cast::<BaseMemRefType>(rewriter)
            .zip(ty.cast::<BaseMemRefType>(rewriter))
            .is_some_and(|(from, to)| from.can_cast_to(rewriter, to));
        return if can_cast {
            Ok(memref::CastOp::if_needed(rewriter, buffer, ty))
        } else {
            Err(impossible(rewriter))
        };
    };
    let Some(ranked) = from.cast::<MemRefType>(rewriter) else {
        let general =
            dynamic_layout_type(rewriter, memref_to_tensor(rewriter, to), memory_space(rewriter, from));
        let buffer = memref::CastOp::if_needed(rewriter, buffer, general);
        return cast_or_reallocate(rewriter, buffer, ty, options);
    };
    if is_sure_to_cast(rewriter, ranked, to) {
        return Ok(memref::CastOp::if_needed(rewriter, buffer, ty));
    }
    let is_static = to
        .strides_and_offset(rewriter)
        .is_none_or(|(strides, offset)| offset != DYNAMIC && !strides.contains(&DYNAMIC));
    let allocated = if is_static { to } else { to.with_layout(rewriter, None) };
    if !shapes_compatible(ranked.shape(rewriter), to.shape(rewriter))
        || !is_sure_to_cast(rewriter, allocated, to)
    {
        return Err(impossible(rewriter));
    }
    let dimensions: List<usize> =
        (0..to.rank(rewriter)).filter(|&dimension| to.shape(rewriter)[dimension] == DYNAMIC).collect();
    let sizes: List<Value> = dimensions
        .into_iter()
        .map(|it| memref::DimOp::size(rewriter, buffer, it).to_value(rewriter))
        .collect();
    let copy = (options.allocate)(rewriter, allocated, &sizes, options.alignment)?;
    (options.copy)(rewriter, buffer, copy)?;
    Ok(memref::CastOp::if_needed(rewriter, copy, ty))
}

/// Replaces a `to_buffer` of a `to_tensor` with the buffer behind both, and says whether it did. A pair that
/// changes the memory space stays.
pub fn fold_to_buffer(
    rewriter: &mut Rewriter<'_>,
    op: ToBufferOp,
    options: &Options,
) -> Result<bool, Diagnostic> {
    let (ty, buffer) = (
        op.memref(rewriter).ty(rewriter),
        op.tensor(rewriter).defined_by::<ToTensorOp>(rewriter).map(|it| it.memref(rewriter)),
    );
    let Some(buffer) =
        buffer.filter(|buffer| memory_space(rewriter, buffer.ty(rewriter)) == memory_space(rewriter, ty))
    else {
        return Ok(false);
    };
    rewriter.position_before(op);
    let buffer = cast_or_reallocate(rewriter, buffer, ty, options)?;
    rewriter.replace_op(op, &[buffer]);
    Ok(true)
}
