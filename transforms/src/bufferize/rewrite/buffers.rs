//! Allocating, copying and casting buffers.

use irdl_dialects::arith::{ConstantOp, MulIOp};
use irdl_dialects::bufferization::{ToBufferOp, ToTensorOp, cast_or_copy, memref_to_tensor};
use irdl_dialects::memref;
use irdl_dialects::scf::ForOp;
use irdl_ir::prelude::*;

use super::BufferRewriter;
use crate::bufferize::copies::dynamic_sizes;
use crate::bufferize::layout::{dynamic_layout_type, identity_layout_type, memory_space, strided_type};
use crate::bufferize::options::Options;
use crate::marks::Cause;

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

    /// The buffer itself if its layout is the identity, and otherwise a copy that has it.
    pub(crate) fn contiguous(&mut self, buffer: Value) -> Result<Value, Diagnostic> {
        match buffer.ty(self).cast::<MemRefType>(self) {
            Some(ty) if !ty.has_identity_layout(self) => self.copy_to_new(buffer, ty.with_layout(self, None)),
            None if !is_known_contiguous(self, buffer) => self.copy_unranked(buffer),
            _ => Ok(buffer),
        }
    }

    /// A copy of an unranked buffer: a row of as many elements, under the same shape.
    fn copy_unranked(&mut self, buffer: Value) -> Result<Value, Diagnostic> {
        let ty = buffer.ty(self);
        let [zero, one] = [0, 1].map(|number| ConstantOp::index(self, number));
        let rank = memref::RankOp::builder(buffer).build(self).result(self);
        let list =
            identity_layout_type(self, RankedTensorType::new(self, &[DYNAMIC], Type::INDEX).into(), None);
        let sizes = self.allocate(list, &[rank])?;
        let count = ForOp::create(self, zero, rank, one, &[one], |rw, dimension, count| {
            let size = memref::DimOp::builder(buffer, dimension).build(rw).result(rw);
            memref::StoreOp::builder(size, sizes, &[dimension]).build(rw);
            [MulIOp::builder(count[0], size).build(rw).result(rw)].into()
        });
        let count = count.results(self)[0];
        let row = RankedTensorType::new(self, &[DYNAMIC], ty.element_type_or_self(self));
        let row = identity_layout_type(self, row.into(), memory_space(self, ty));
        let row = self.allocate(row, &[count])?;
        let copy = memref::ReshapeOp::builder(row, sizes).build_as(self, ty).result(self);
        self.copy(buffer, copy).map(|()| copy)
    }

    /// The buffer of `tensor`, or a copy of it if it has no strides. The analysis allows a view to share its
    /// operand's memory, but nothing relies on that, so a view of a copy will do.
    pub(crate) fn strided_buffer(&mut self, tensor: Value) -> Result<Value, Diagnostic> {
        let buffer = self.buffer(tensor)?;
        self.strided(buffer)
    }

    /// The buffer itself if it has strides, and otherwise a copy that has the identity layout.
    pub(crate) fn strided(&mut self, buffer: Value) -> Result<Value, Diagnostic> {
        let ty = buffer.ty(self);
        if ty == strided_type(self, ty)?.into() { Ok(buffer) } else { self.contiguous(buffer) }
    }

    /// The buffer of a tensor as a `ty`, through [`cast_or_reallocate`].
    pub fn buffer_as(&mut self, tensor: Value, ty: Type) -> Result<Value, Diagnostic> {
        let buffer = self.buffer(tensor)?;
        cast_or_reallocate(self.rewriter, buffer, ty, self.options)
    }
}

/// The type of an unranked buffer does not tell whether it has gaps, but the op that made it may.
fn is_known_contiguous(ir: &Ir, buffer: Value) -> bool {
    let ranked = buffer
        .defined_by::<memref::CastOp>(ir)
        .and_then(|cast| cast.source(ir).ty(ir).cast::<MemRefType>(ir));
    ranked.is_some_and(|ty| ty.has_identity_layout(ir))
        || buffer.defined_by::<memref::ReshapeOp>(ir).is_some()
}

/// `buffer` as a value of type `ty`: cast where that is sure to be right, and otherwise copied to a new buffer.
pub fn cast_or_reallocate(
    rewriter: &mut Rewriter<'_>,
    mut buffer: Value,
    ty: Type,
    options: &Options,
) -> Result<Value, Diagnostic> {
    let from = buffer.ty(rewriter);
    if let Some(to) = ty.cast::<MemRefType>(rewriter)
        && from.is::<UnrankedMemRefType>(rewriter)
    {
        let general =
            dynamic_layout_type(rewriter, memref_to_tensor(rewriter, to), memory_space(rewriter, from));
        buffer = memref::CastOp::if_needed(rewriter, buffer, general);
    }
    cast_or_copy(rewriter, buffer, ty, |rewriter, ty, sizes| {
        Cause::Layout.of(rewriter, |rewriter| {
            let copy = (options.allocate)(rewriter, ty, sizes, options.alignment)?;
            (options.copy)(rewriter, buffer, copy).map(|()| copy)
        })
    })
}

/// Replaces a `to_buffer` of a `to_tensor` with the buffer behind both, and says whether it did. A pair that
/// changes the memory space stays.
pub fn fold_to_buffer(
    rewriter: &mut Rewriter<'_>,
    op: ToBufferOp,
    options: &Options,
) -> Result<bool, Diagnostic> {
    let ty = op.memref(rewriter).ty(rewriter);
    let buffer = op.tensor(rewriter).defined_by::<ToTensorOp>(rewriter).map(|it| it.memref(rewriter));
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
