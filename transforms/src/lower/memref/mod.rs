//! Spells out where the elements of each view lie.
//!
//! A strided memref is an allocation, an offset, and a size and a stride for each dimension: its metadata. That of a
//! view follows from that of its source by arithmetic:
//!
//! ```text
//! %row = memref.subview %m[%i, 0] [1, 4] [1, 1]    // offset + %i * stride[0], sizes [4], strides [stride[1]]
//! ```
//!
//! One walk computes the metadata of each view, and replaces the view with a `memref.reinterpret_cast` of the allocation.
//! Metadata is remembered, so a chain of views costs one step for each. A memref that is no view is asked once, right
//! where it is defined, so that the answer is in scope wherever the memref is.

mod metadata;

use foldhash::HashMap;
use irdl_dialects::memref::{
    AllocLikeOp, AssumeAlignmentOp, CastOp, CollapseShapeOp, DimOp, ExpandShapeOp,
    ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, GetGlobalOp, MemorySpaceCastOp,
    ReinterpretCastOp, SubViewOp,
};
use irdl_dialects::mixed::{Mixed, ToValue};
use irdl_dialects::slice::Slice;
use irdl_ir::prelude::*;
use metadata::Metadata;

/// Replaces each `subview`, `expand_shape` and `collapse_shape` inside `root` with a `reinterpret_cast`, and answers
/// each `extract_strided_metadata` from the ops that made its operand. It may leave unused ops without effects.
pub fn expand_strided_metadata(rewriter: &mut Rewriter<'_>, root: Op) {
    let mut expander = Expander::default();
    for op in root.walk::<Op>(rewriter).collect::<Vec<_>>() {
        rewriter.position_before(op);
        expander.visit(rewriter, op);
    }
    // Blocks need not stand in the order in which they run, so what is remembered may mention a replaced op.
    for op in expander.replaced.into_iter().rev() {
        if !op.is_used(rewriter) {
            rewriter.erase_op(op);
        }
    }
}

#[derive(Default)]
struct Expander {
    known: HashMap<Value, Metadata>,
    /// For the result of a chain of casts, the memref that the chain starts from.
    origins: HashMap<Value, Value>,
    /// For a memref, its allocation as a memref of rank 0.
    bases: HashMap<Value, Value>,
    replaced: Vec<Op>,
}

impl Expander {
    fn visit(&mut self, rewriter: &mut Rewriter<'_>, op: Op) -> Matched {
        if let Some(view) = op.cast::<SubViewOp>(rewriter) {
            let dropped = view.dropped_dims(rewriter)?;
            let source = self.metadata(rewriter, view.source(rewriter))?;
            let metadata = source.sliced(rewriter, &view.slice(rewriter), &dropped);
            self.replace_view(rewriter, op, view.result_type(rewriter), metadata);
        } else if let Some(view) = op.cast::<ExpandShapeOp>(rewriter) {
            let source = self.metadata(rewriter, view.src(rewriter))?;
            let metadata = source.expanded(rewriter, view);
            self.replace_view(rewriter, op, view.result_type(rewriter), metadata);
        } else if let Some(view) = op.cast::<CollapseShapeOp>(rewriter) {
            let source = self.metadata(rewriter, view.src(rewriter))?;
            let metadata = source.collapsed(rewriter, view);
            self.replace_view(rewriter, op, view.result_type(rewriter), metadata);
        } else if let Some(view) = op.cast::<ReinterpretCastOp>(rewriter) {
            let Slice { offsets, sizes, strides } = view.slice(rewriter);
            let buffer = self.buffer(view.source(rewriter));
            self.known.insert(view.result(rewriter), Metadata { buffer, offset: offsets[0], sizes, strides });
        } else if let Some(cast) = op.cast::<CastOp>(rewriter) {
            self.note_same(rewriter, cast.source(rewriter), cast.dest(rewriter));
        } else if let Some(promise) = op.cast::<AssumeAlignmentOp>(rewriter) {
            self.note_same(rewriter, promise.memref(rewriter), promise.result(rewriter));
        } else if let Some(cast) = op.cast::<MemorySpaceCastOp>(rewriter) {
            self.note_space_cast(rewriter, cast)?;
        } else if let Some(query) = op.cast::<ExtractStridedMetadataOp>(rewriter) {
            self.answer_metadata(rewriter, query)?;
        } else if let Some(query) = op.cast::<ExtractAlignedPointerAsIndexOp>(rewriter) {
            let buffer = self.buffer(query.source(rewriter));
            query.set_source(rewriter, buffer);
        } else if let Some(query) = op.cast::<DimOp>(rewriter) {
            self.answer_size(rewriter, query)?;
        }
        Some(())
    }

    fn replace_view(&mut self, rewriter: &mut Rewriter<'_>, view: Op, ty: MemRefType, metadata: Metadata) {
        let metadata = metadata.stated_by(rewriter, ty);
        let buffer = metadata.buffer;
        let source = if is_allocation(buffer, rewriter) { buffer } else { self.base(rewriter, buffer) };
        let layout = metadata.to_layout(rewriter);
        let replacement = ReinterpretCastOp::create(rewriter, source, &layout, ty).result(rewriter);
        self.known.insert(replacement, metadata);
        self.replace(rewriter, view, &[replacement.into()]);
    }

    fn note_same(&mut self, ir: &Ir, source: Value, result: Value) {
        if strided_type(source, ir).is_some() {
            self.origins.insert(result, self.origin(source));
        }
    }

    /// The layout stays, and the allocation is cast in place of the view.
    fn note_space_cast(&mut self, rewriter: &mut Rewriter<'_>, cast: MemorySpaceCastOp) -> Matched {
        let source = self.metadata(rewriter, cast.source(rewriter))?;
        let base = self.base(rewriter, source.buffer);
        let ty = base_type(cast.dest(rewriter), rewriter);
        let buffer = MemorySpaceCastOp::builder(base).build_as(rewriter, ty).dest(rewriter);
        self.known.insert(cast.dest(rewriter), Metadata { buffer, ..source });
        Some(())
    }

    fn answer_metadata(&mut self, rewriter: &mut Rewriter<'_>, query: ExtractStridedMetadataOp) -> Matched {
        let Metadata { buffer, offset, sizes, strides } = self.metadata(rewriter, query.source(rewriter))?;
        let base = self.base(rewriter, buffer);
        let answers: List<Mixed> = [base.into(), offset].into_iter().chain(sizes).chain(strides).collect();
        self.replace(rewriter, *query, &answers);
        Some(())
    }

    /// The size of a subview may be an affine symbol where that of a `reinterpret_cast` may not, so it is answered.
    fn answer_size(&mut self, rewriter: &mut Rewriter<'_>, query: DimOp) -> Matched {
        let dimension = usize::try_from(query.index(rewriter).constant_integer(rewriter)?).ok()?;
        let size = *self.known.get(&self.origin(query.source(rewriter)))?.sizes.get(dimension)?;
        self.replace(rewriter, *query, &[size]);
        Some(())
    }

    fn replace(&mut self, rewriter: &mut Rewriter<'_>, op: Op, answers: &[Mixed]) {
        for (index, answer) in answers.iter().enumerate() {
            let result = op.result_at(rewriter, index);
            if result.is_used(rewriter) {
                let value = answer.to_value(rewriter);
                rewriter.replace_all_uses(result, value);
            }
        }
        self.replaced.push(op);
    }

    fn origin(&self, memref: Value) -> Value {
        self.origins.get(&memref).copied().unwrap_or(memref)
    }

    /// The earliest memref that is known to have the allocation of `memref`.
    fn buffer(&self, memref: Value) -> Value {
        let origin = self.origin(memref);
        self.known.get(&origin).map_or(origin, |metadata| metadata.buffer)
    }

    /// The metadata of `memref`, if it is strided.
    fn metadata(&mut self, rewriter: &mut Rewriter<'_>, memref: Value) -> Option<Metadata> {
        let ty = strided_type(memref, rewriter)?;
        let origin = self.origin(memref);
        if !self.known.contains_key(&origin) {
            let metadata = after_definition(rewriter, origin, |rewriter| self.ask(rewriter, origin))?;
            self.known.insert(origin, metadata);
        }
        Some(self.known[&origin].clone().stated_by(rewriter, ty))
    }

    /// The metadata of a memref that is not known to be a view.
    fn ask(&mut self, rewriter: &mut Rewriter<'_>, memref: Value) -> Option<Metadata> {
        let ty = strided_type(memref, rewriter)?;
        if is_allocation(memref, rewriter) || ty == base_type(memref, rewriter) {
            let allocation = memref.defined_by::<AllocLikeOp>(rewriter);
            let dynamic_sizes = allocation.map(|op| op.dynamic_sizes(rewriter)).unwrap_or_default();
            let sizes = Mixed::join(ty.shape(rewriter), &dynamic_sizes);
            return Some(Metadata::row_major(rewriter, memref, sizes));
        }
        let query = ExtractStridedMetadataOp::builder(memref).build(rewriter);
        self.bases.insert(memref, query.base_buffer(rewriter));
        let metadata = Metadata {
            buffer: memref,
            offset: query.offset(rewriter).into(),
            sizes: query.sizes(rewriter).into_iter().map(Mixed::Dynamic).collect(),
            strides: query.strides(rewriter).into_iter().map(Mixed::Dynamic).collect(),
        };
        Some(metadata.stated_by(rewriter, ty))
    }

    /// The allocation of `buffer`, as a memref of rank 0.
    fn base(&mut self, rewriter: &mut Rewriter<'_>, buffer: Value) -> Value {
        let ty = base_type(buffer, rewriter);
        if buffer.ty(rewriter) == *ty {
            return buffer;
        }
        let create = |rewriter: &mut Rewriter<'_>| {
            if strided_type(buffer, rewriter).is_some() && !is_allocation(buffer, rewriter) {
                return ExtractStridedMetadataOp::builder(buffer).build(rewriter).base_buffer(rewriter);
            }
            let start =
                Slice { offsets: [Mixed::Static(0)].into(), sizes: List::new(), strides: List::new() };
            ReinterpretCastOp::create(rewriter, buffer, &start, ty).result(rewriter)
        };
        *self.bases.entry(buffer).or_insert_with(|| after_definition(rewriter, buffer, create))
    }
}

fn after_definition<T>(
    rewriter: &mut Rewriter<'_>,
    value: Value,
    build: impl FnOnce(&mut Rewriter<'_>) -> T,
) -> T {
    rewriter.at(InsertionPoint::after_value(rewriter, value), build)
}

fn strided_type(memref: Value, ir: &Ir) -> Option<MemRefType> {
    memref.ty(ir).cast::<MemRefType>(ir).filter(|ty| ty.strides_and_offset(ir).is_some())
}

/// The memref of rank 0 with the elements and the memory space of `memref`.
fn base_type(memref: Value, ir: &Ir) -> MemRefType {
    let ty: BaseMemRefType = memref.ty(ir).cast(ir).expect("only a memref has an allocation");
    MemRefType::new(ir, &[], ty.element_type(ir), None, ty.memory_space(ir))
}

/// Whether `memref` is all of a new or a global buffer, in row-major order.
fn is_allocation(memref: Value, ir: &Ir) -> bool {
    let is_whole =
        memref.defining_op(ir).is_some_and(|op| op.is::<AllocLikeOp>(ir) || op.is::<GetGlobalOp>(ir));
    is_whole && memref.ty(ir).cast::<MemRefType>(ir).is_some_and(|ty| ty.has_identity_layout(ir))
}
