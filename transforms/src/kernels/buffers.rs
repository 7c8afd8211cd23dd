//! The operands of a kernel as flat arrays, in which an element is found by one number.
//!
//! The elements of a tile are then at constant distances from one address, which a machine adds for free.

use irdl_dialects::memref::{self, ExtractStridedMetadataOp, ReinterpretCastOp};
use irdl_dialects::mixed::ToValue;
use irdl_dialects::slice::Slice;
use irdl_dialects::vector;
use irdl_ir::prelude::*;

use super::nest::{Access, Nest};
use super::numbers::{Numbers, ONE, ZERO};

/// The numbers that describe a kernel's loops and memrefs when it runs.
pub(super) struct Operands {
    /// The size of each loop.
    pub sizes: List<Mixed>,
    /// One for each access.
    pub layouts: Vec<Layout>,
}

/// Where a memref's elements are in its allocation.
pub(super) struct Layout {
    pub base: Value,
    pub offset: Mixed,
    pub sizes: List<Mixed>,
    pub strides: List<Mixed>,
}

impl Operands {
    pub fn new(rewriter: &mut Rewriter<'_>, nest: &Nest) -> Self {
        let sources = nest.op.size_sources(rewriter);
        let size = |(&size, (memref, dimension))| match size {
            DYNAMIC => memref::DimOp::size(rewriter, memref, dimension),
            _ => Mixed::Static(size),
        };
        let sizes = nest.sizes.iter().zip(sources).map(size).collect();
        Self { sizes, layouts: nest.accesses.iter().map(|access| Layout::new(rewriter, access)).collect() }
    }
}

impl Layout {
    fn new(rewriter: &mut Rewriter<'_>, access: &Access) -> Self {
        let (strides, offset) =
            access.ty.strides_and_offset(rewriter).expect("an access is to a strided memref");
        let parts = ExtractStridedMetadataOp::builder(access.operand.value(rewriter)).build(rewriter);
        let known = |(&number, value): (&i64, Value)| {
            if number == DYNAMIC { value.into() } else { Mixed::Static(number) }
        };
        Self {
            base: parts.base_buffer(rewriter),
            offset: known((&offset, parts.offset(rewriter))),
            sizes: access.ty.shape(rewriter).iter().zip(parts.sizes(rewriter)).map(known).collect(),
            strides: strides.iter().zip(parts.strides(rewriter)).map(known).collect(),
        }
    }

    /// The position of the lowest element, and that after the highest, if there are any elements.
    pub fn extent(&self, rewriter: &mut Rewriter<'_>) -> [Mixed; 2] {
        let mut start = self.offset;
        let mut end = rewriter.sum(self.offset, ONE);
        for (&size, &stride) in self.sizes.iter().zip(&self.strides) {
            let last = rewriter.difference(size, ONE);
            let backward = rewriter.least(stride, ZERO);
            let forward = rewriter.greatest(stride, ZERO);
            start = rewriter.advanced(start, last, backward);
            end = rewriter.advanced(end, last, forward);
        }
        [start, end]
    }
}

/// An array in which iteration `i` finds its element at `start + Σ i[loop] * strides[loop]`.
#[derive(Clone)]
pub(super) struct Buffer {
    pub memref: Value,
    pub start: Mixed,
    pub strides: List<Mixed>,
}

/// A position in a buffer. The constant is added last, where the machine can take it into the instruction.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub base: Mixed,
    pub constant: i64,
}

impl Place {
    pub fn at(base: Mixed) -> Self {
        Self { base, constant: 0 }
    }

    pub fn moved(self, rewriter: &mut Rewriter<'_>, count: Mixed, stride: Mixed) -> Self {
        match rewriter.product(count, stride) {
            Mixed::Static(distance) => Self { constant: self.constant.wrapping_add(distance), ..self },
            distance => Self { base: rewriter.sum(self.base, distance), ..self },
        }
    }

    fn index(self, rewriter: &mut Rewriter<'_>) -> Value {
        rewriter.sum(self.base, self.constant.into()).to_value(rewriter)
    }
}

impl Buffer {
    pub fn new(rewriter: &mut Rewriter<'_>, access: &Access, layout: &Layout) -> Self {
        let [_, end] = layout.extent(rewriter);
        let end = rewriter.greatest(end, ZERO);
        let ty = access.ty.with_layout(rewriter, None).with_shape(rewriter, &[end.to_static()]);
        let all = Slice::with_unit_strides([ZERO].into(), [end].into());
        let memref = ReinterpretCastOp::create(rewriter, layout.base, &all, ty).result(rewriter);
        let mut start = layout.offset;
        let mut strides: List<Mixed> = access.strides.iter().map(|_| ZERO).collect();
        for (index, &distance) in access.indices.iter().zip(&layout.strides) {
            start = rewriter.advanced(start, index.constant.into(), distance);
            for (stride, &factor) in strides.iter_mut().zip(&index.factors) {
                *stride = rewriter.advanced(*stride, factor.into(), distance);
            }
        }
        Self { memref, start, strides }
    }

    pub fn element_type(&self, ir: &Ir) -> Type {
        self.memref.ty(ir).element_type_or_self(ir)
    }

    pub fn load(&self, rewriter: &mut Rewriter<'_>, place: Place) -> Value {
        let index = place.index(rewriter);
        memref::LoadOp::builder(self.memref, &[index]).build(rewriter).result(rewriter)
    }

    pub fn store(&self, rewriter: &mut Rewriter<'_>, element: Value, place: Place) {
        let index = place.index(rewriter);
        memref::StoreOp::builder(element, self.memref, &[index]).build(rewriter);
    }

    pub fn load_vector(&self, rewriter: &mut Rewriter<'_>, place: Place, count: usize) -> Value {
        let index = place.index(rewriter);
        let ty = VectorType::new(rewriter, &[count as i64], self.element_type(rewriter));
        vector::LoadOp::builder(self.memref, &[index]).build_as(rewriter, ty).result(rewriter)
    }

    pub fn store_vector(&self, rewriter: &mut Rewriter<'_>, vector: Value, place: Place) {
        let index = place.index(rewriter);
        vector::StoreOp::builder(vector, self.memref, &[index]).build(rewriter);
    }
}
