//! The ops of `tensor` that show a tensor in another way, or a part of it, and those that put a part back.

use irdl_dialects::memref;
use irdl_dialects::mixed::Mixed;
use irdl_dialects::scf::ForallOp;
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::*;

use super::prelude::*;
use crate::bufferize::analysis::keeps_order;
use crate::bufferize::layout::{identity_layout_type, strided_type};

impl Bufferizable<Bundled> for CastOp {
    fn access(self, ir: &Ir, _: Use, _: &Questions<'_>) -> Access {
        Access::view(self.dest(ir), Relation::Equivalent)
    }

    fn buffer_type(self, ir: &Ir, _: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        Ok(recast(ir, types.of(ir, self.source(ir))?, self.dest_type(ir)))
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let source = rw.buffer(self.source(rw))?;
        let ty = recast(rw, source.ty(rw), self.dest_type(rw));
        let buffer = memref::CastOp::if_needed(rw, source, ty);
        rw.replace(self, &[buffer]);
        Ok(())
    }
}

/// The collapsed type, if it is sure that the source's strides allow it.
fn collapsed(ir: &Ir, op: CollapseShapeOp, source: Type) -> Result<Option<MemRefType>, Diagnostic> {
    Ok(memref::CollapseShapeOp::infer_type(ir, ranked(ir, source)?, &op.reassociation(ir), true))
}

impl Bufferizable<Bundled> for CollapseShapeOp {
    /// It reads, since it may have to copy.
    fn access(self, ir: &Ir, _: Use, _: &Questions<'_>) -> Access {
        Access::view(self.result(ir), Relation::Equivalent).reading(true)
    }

    fn buffer_type(self, ir: &Ir, _: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        let source = types.of(ir, self.src(ir))?;
        let copied =
            || identity_layout_type(ir, self.result_type(ir).into(), memory_space(ir, source)).into();
        Ok(collapsed(ir, self, source)?.map_or_else(copied, Type::from))
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let mut source = rw.buffer(self.src(rw))?;
        if collapsed(rw, self, source.ty(rw))?.is_none() {
            source = rw.contiguous(source)?;
        }
        let Some(ty) = collapsed(rw, self, source.ty(rw))? else { bail!("its buffer cannot be collapsed") };
        let buffer =
            memref::CollapseShapeOp::builder(source, self.reassociation(rw)).build_as(rw, ty).result(rw);
        rw.replace(self, &[buffer]);
        Ok(())
    }
}

fn expanded(ir: &Ir, op: ExpandShapeOp, source: Type) -> Result<MemRefType, Diagnostic> {
    let shape = op.result_type(ir).shape(ir);
    memref::ExpandShapeOp::infer_type(ir, strided_type(ir, source)?, shape, &op.reassociation(ir))
        .ok_or_else(|| Diagnostic::error(format!("a {} cannot be expanded", source.display(ir))))
}

impl Bufferizable<Bundled> for ExpandShapeOp {
    fn access(self, ir: &Ir, _: Use, _: &Questions<'_>) -> Access {
        Access::view(self.result(ir), Relation::Equivalent)
    }

    fn buffer_type(self, ir: &Ir, _: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        expanded(ir, self, types.of(ir, self.src(ir))?).map(Type::from)
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let source = rw.strided_buffer(self.src(rw))?;
        let ty = expanded(rw, self, source.ty(rw))?;
        let (static_sizes, dynamic_sizes) = Mixed::split(&self.output_sizes(rw));
        let expand =
            memref::ExpandShapeOp::builder(source, self.reassociation(rw), &dynamic_sizes, static_sizes);
        let buffer = expand.build_as(rw, ty).result(rw);
        rw.replace(self, &[buffer]);
        Ok(())
    }
}

impl Bufferizable<Bundled> for ReshapeOp {
    fn access(self, ir: &Ir, operand: Use, _: &Questions<'_>) -> Access {
        if operand == self.source_use(ir) {
            Access::view(self.result(ir), Relation::Equivalent)
        } else {
            Access::read()
        }
    }

    fn buffer_type(self, ir: &Ir, _: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        Ok(identity_layout_type(ir, self.result_type(ir), memory_space(ir, types.of(ir, self.source(ir))?))
            .into())
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let source = rw.buffer(self.source(rw))?;
        let shape = rw.buffer(self.shape(rw))?;
        let source = rw.contiguous(source)?;
        let ty = rw.buffer_type(self.result(rw))?;
        let buffer = memref::ReshapeOp::builder(source, shape).build_as(rw, ty).result(rw);
        rw.replace(self, &[buffer]);
        Ok(())
    }
}

fn subview_type(
    ir: &Ir,
    whole: Type,
    slice: &Slice,
    part: RankedTensorType,
) -> Result<MemRefType, Diagnostic> {
    memref::SubViewOp::infer_type(ir, ranked(ir, whole)?, slice, Some(part.shape(ir))).ok_or_else(|| {
        Diagnostic::error(format!("a {} has no subview, as its layout is not strided", whole.display(ir)))
    })
}

pub(super) fn subview(
    rw: &mut Rewriter<'_>,
    whole: Value,
    slice: &Slice,
    part: RankedTensorType,
) -> Result<Value, Diagnostic> {
    let ty = subview_type(rw, whole.ty(rw), slice, part)?;
    Ok(memref::SubViewOp::create_as(rw, whole, slice, ty).result(rw))
}

impl Bufferizable<Bundled> for ExtractSliceOp {
    fn access(self, ir: &Ir, _: Use, _: &Questions<'_>) -> Access {
        Access::view(self.result(ir), Relation::Unknown)
    }

    /// With a stride of 0 several elements lie in one place, so a write to one would change the others.
    fn origin(self, ir: &Ir, _: Value, _: &Questions<'_>) -> Origin {
        if self.slice(ir).has_distinct_elements(ir) { Origin::Writable } else { Origin::ReadOnly }
    }

    fn subset(self, ir: &Ir) -> Option<Subset> {
        Some(Subset::Extraction { source: self.source_use(ir), slice: self.slice(ir) })
    }

    fn buffer_type(self, ir: &Ir, _: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        let whole = strided_type(ir, types.of(ir, self.source(ir))?)?;
        subview_type(ir, whole.into(), &self.slice(ir), self.result_type(ir)).map(Type::from)
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let whole = rw.strided_buffer(self.source(rw))?;
        let slice = self.slice(rw);
        let part = self.result_type(rw);
        let buffer = subview(rw, whole, &slice, part)?;
        rw.replace(self, &[buffer]);
        Ok(())
    }
}

/// Copies `part` into a slice of `whole`. If the part was computed in that slice, the copy is from a buffer to
/// itself, which canonicalization removes.
fn copy_into_slice(
    rw: &mut BufferRewriter<'_, '_>,
    part: Value,
    ty: RankedTensorType,
    whole: Value,
    slice: &Slice,
) -> Verified {
    let target = subview(rw, whole, slice, ty)?;
    rw.copy(part, target)
}

impl Bufferizable<Bundled> for InsertSliceOp {
    fn access(self, ir: &Ir, operand: Use, _: &Questions<'_>) -> Access {
        Access::of_destination_style(ir, operand).reading(
            operand != self.dest_use(ir) || !self.slice(ir).is_whole(ir, self.dest_type(ir).shape(ir)),
        )
    }

    fn subset(self, ir: &Ir) -> Option<Subset> {
        Some(Subset::Insertion {
            source: self.source_use(ir),
            destination: self.dest_use(ir),
            slice: Some(self.slice(ir)),
        })
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let part = rw.buffer(self.source(rw))?;
        let whole = rw.buffer(self.dest(rw))?;
        // A buffer without strides has no subview, so the slice goes into a copy, and the copy back.
        let updated = rw.strided(whole)?;
        copy_into_slice(rw, part, self.source_type(rw), updated, &self.slice(rw))?;
        if updated != whole {
            rw.copy(updated, whole)?;
        }
        rw.replace(self, &[whole]);
        Ok(())
    }
}

/// Whether each element of the source goes to the same place in the destination, and no other is left.
fn inserts_whole(ir: &Ir, op: ParallelInsertSliceOp) -> bool {
    let is_as_large = op.source(ir) == op.dest(ir)
        || has_sizes_of_output(ir, op)
        || (op.source_type(ir) == op.dest_type(ir) && op.dest_type(ir).has_static_shape(ir));
    is_as_large && keeps_order(ir, &op.slice(ir))
}

/// Whether each size of the slice is that of the loop's output, as its type or a `tensor.dim` gives it.
fn has_sizes_of_output(ir: &Ir, op: ParallelInsertSliceOp) -> bool {
    let shared = op.dest(ir);
    let Some(forall) = shared.owner(ir).and_then(|owner| owner.cast::<ForallOp>(ir)) else { return false };
    let output =
        shared.index(ir).checked_sub(forall.rank(ir)).and_then(|index| forall.outputs_uses(ir).get(index));
    let Some(output) = output else { return false };
    let is_whole_size = |(dimension, size): (usize, Mixed)| match size {
        Mixed::Static(size) => size == op.dest_type(ir).shape(ir)[dimension],
        Mixed::Dynamic(size) => size.defined_by::<DimOp>(ir).is_some_and(|dim| {
            [shared, output.value(ir)].contains(&dim.source(ir))
                && dim.index(ir).constant_integer(ir) == Some(dimension as i64)
        }),
    };
    op.slice(ir).sizes.into_iter().enumerate().all(is_whole_size)
}

/// Whether the source may show another part of the destination than the one that it goes to, given that every op
/// which writes has a buffer of its own.
fn may_overlap_its_place(ir: &Ir, op: ParallelInsertSliceOp) -> bool {
    let mut source = op.source(ir);
    if let Some(part) = source.defined_by::<ExtractSliceOp>(ir) {
        if part.source(ir) == op.dest(ir) && part.slice(ir).is_same(ir, &op.slice(ir)) {
            return false;
        }
        source = part.source(ir);
    }
    let body = op.dest(ir).region(ir);
    let is_from_outside = source.region(ir) != body;
    let takes_no_tensor = |maker: Op| {
        maker.regions(ir).is_empty() && !maker.operand_types(ir).any(|ty| ty.is::<TensorType>(ir))
    };
    let is_new = source
        .defining_op(ir)
        .is_some_and(|maker| maker.is::<AnyDestinationStyle>(ir) || takes_no_tensor(maker));
    !is_from_outside && !is_new
}

impl Bufferizable<Bundled> for ParallelInsertSliceOp {
    fn access(self, ir: &Ir, operand: Use, questions: &Questions<'_>) -> Access {
        if operand == self.source_use(ir) {
            // With no analysis, a source must be copied if an earlier update, or this one, may overwrite it.
            let is_at_risk = || self.previous_op(ir).is_some() || may_overlap_its_place(ir, self);
            return Access::read().writing(questions.copies_blindly() && is_at_risk());
        }
        Access::none().reading(!inserts_whole(ir, self)).writing(true).never_copied()
    }

    /// The updates of one terminator are meant to add up. A source that is one element, or the whole
    /// destination, cannot overlap in part with where it goes.
    fn tolerates(self, ir: &Ir, read: Use, write: Use) -> bool {
        let cannot_overlap = || self.source_type(ir).element_count(ir) == Some(1) || inserts_whole(ir, self);
        if read == self.dest_use(ir) {
            write.op().block(ir) == self.block(ir)
        } else {
            write.op() == *self && cannot_overlap()
        }
    }

    fn subset(self, ir: &Ir) -> Option<Subset> {
        Some(Subset::Insertion {
            source: self.source_use(ir),
            destination: self.dest_use(ir),
            slice: Some(self.slice(ir)),
        })
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let terminator = self.parent(rw).unwrap_or(*self);
        rw.set_insertion_point(InsertionPoint::Before(terminator));
        let part = rw.buffer(self.source(rw))?;
        let whole = rw.buffer(self.dest(rw))?;
        copy_into_slice(rw, part, self.source_type(rw), whole, &self.slice(rw))?;
        rw.erase_op(self);
        Ok(())
    }
}
