//! The struct that a ranked memref becomes.

use irdl_dialects::llvm::{GetElementPtrOp, NoWrap};
use irdl_ir::prelude::*;

use crate::lower::llvm::LlvmBuilder;

pub(super) const ALLOCATED: i64 = 0;
pub(super) const ALIGNED: i64 = 1;
pub(super) const OFFSET: i64 = 2;
pub(super) const SIZES: i64 = 3;
pub(super) const STRIDES: i64 = 4;

/// The position of each pointer and each number in the struct for a memref of this rank, or for an unranked one.
pub fn field_positions(rank: Option<usize>) -> Vec<List<i64>> {
    let Some(rank) = rank else { return vec![[0].into(), [1].into()] };
    let lists =
        [SIZES, STRIDES].into_iter().flat_map(|list| (0..rank as i64).map(move |index| [list, index].into()));
    [ALLOCATED, ALIGNED, OFFSET].into_iter().map(|field| [field].into()).chain(lists).collect()
}

/// The fields of a descriptor. The element at some indices is `aligned[offset + Σ index * stride]`.
#[derive(Clone)]
pub struct Descriptor {
    /// What `free` gets.
    pub allocated: Value,
    pub aligned: Value,
    pub offset: Mixed,
    pub sizes: List<Mixed>,
    pub strides: List<Mixed>,
}

impl Descriptor {
    /// The fields for the ranked `memref`. Those that its type states are numbers.
    pub fn of(memref: Value, b: &mut LlvmBuilder<'_, '_>) -> Self {
        let ty = memref.ty(b).cast(b).expect("the memref is ranked");
        let whole = b.converted(memref);
        Self::unpack(whole, ty, b)
    }

    /// The fields of the struct `whole`, for a memref of type `ty`.
    pub fn unpack(whole: Value, ty: MemRefType, b: &mut LlvmBuilder<'_, '_>) -> Self {
        let (strides, offset) = ty.strides_and_offset(b).expect("a memref that can be lowered is strided");
        let shape = List::from(ty.shape(b));
        let allocated = b.member(whole, &[ALLOCATED]);
        let aligned = b.member(whole, &[ALIGNED]);
        let mut number = |stated: i64, position: &[i64]| {
            if stated != DYNAMIC {
                return Mixed::Static(stated);
            }
            let field = b.member(whole, position);
            field.constant_integer(b).map_or(field.into(), Mixed::Static)
        };
        Self {
            allocated,
            aligned,
            offset: number(offset, &[OFFSET]),
            sizes: (0..).zip(shape).map(|(index, size)| number(size, &[SIZES, index])).collect(),
            strides: (0..).zip(strides).map(|(index, stride)| number(stride, &[STRIDES, index])).collect(),
        }
    }

    /// The fields for elements that lie row by row.
    pub fn row_major(
        [allocated, aligned]: [Value; 2],
        sizes: List<Mixed>,
        b: &mut LlvmBuilder<'_, '_>,
    ) -> Self {
        let (strides, _) = b.row_major(&sizes);
        Self { allocated, aligned, offset: Mixed::Static(0), sizes, strides }
    }

    /// The struct with these fields.
    pub fn build(&self, b: &mut LlvmBuilder<'_, '_>) -> Value {
        let rank = self.sizes.len();
        let mut whole = b.poison(b.options.descriptor_type(b, self.aligned.ty(b), rank));
        let first = [self.allocated.into(), self.aligned.into(), self.offset];
        for (position, &field) in
            field_positions(Some(rank)).iter().zip(first.iter().chain(&self.sizes).chain(&self.strides))
        {
            let field = b.index(field);
            whole = b.with_member(whole, position, field);
        }
        whole
    }

    /// The address of the element at `indices`, which need not exist. Missing indices are 0.
    pub fn address(&self, element: Type, indices: &[Mixed], b: &mut LlvmBuilder<'_, '_>) -> Value {
        let position = b.linear_index(self.offset, indices, &self.strides);
        b.advance(self.aligned, element, position)
    }
}

impl LlvmBuilder<'_, '_> {
    /// What the elements of `memref` become.
    pub(in crate::lower::llvm) fn element_type(&self, memref: Value) -> Type {
        self.converted_type(memref.ty(self).element_type_or_self(self))
    }

    /// The address of the element of a ranked `memref` at `indices`, which must exist. The values have their old types.
    pub fn element_address(&mut self, memref: Value, indices: &[Value]) -> Value {
        let descriptor = Descriptor::of(memref, self);
        let indices = self.converted_indices(indices);
        let address = descriptor.address(self.element_type(memref), &indices, self);
        if address != descriptor.aligned
            && let Some(step) = address.defined_by::<GetElementPtrOp>(self)
        {
            step.set_no_wrap(self, NoWrap::INBOUNDS);
        }
        address
    }
}
