//! The struct that an unranked memref becomes: its rank, and the address of a ranked descriptor.
//!
//! Whatever the rank, that descriptor starts with two pointers and the offset. The sizes follow, and then the strides.

use irdl_dialects::llvm::StructType;
use irdl_ir::prelude::*;

use super::Descriptor;
use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::types::pointer_into;

const RANK: i64 = 0;
const DESCRIPTOR: i64 = 1;
const POINTER_BYTES: i64 = 8;

/// The fields of an unranked memref.
#[derive(Clone, Copy)]
pub struct Unranked {
    pub rank: Value,
    pub descriptor: Value,
}

impl Unranked {
    fn unpack(whole: Value, b: &mut LlvmBuilder<'_, '_>) -> Self {
        Self { rank: b.member(whole, &[RANK]), descriptor: b.member(whole, &[DESCRIPTOR]) }
    }

    /// The fields for `memref`. A ranked one has its descriptor spilled, so they last only until this place runs again.
    pub fn of(memref: Value, b: &mut LlvmBuilder<'_, '_>) -> Self {
        let whole = b.converted(memref);
        match memref.ty(b).cast::<MemRefType>(b) {
            Some(ranked) => Self { rank: b.index(ranked.rank(b) as i64), descriptor: b.spill(whole) },
            None => Self::unpack(whole, b),
        }
    }

    /// Fields with new stack memory for a descriptor of this rank.
    pub fn reserve(rank: Value, b: &mut LlvmBuilder<'_, '_>) -> Self {
        let bytes = byte_count(rank, b);
        let words =
            b.combine_indices(bytes, irdl_dialects::arith::IntegerOperation::CeilDivU, POINTER_BYTES.into());
        Self { rank, descriptor: b.alloca(Type::I64, words) }
    }

    /// A copy in new stack memory.
    pub fn copied(self, b: &mut LlvmBuilder<'_, '_>) -> Self {
        let copy = Self::reserve(self.rank, b);
        let bytes = byte_count(self.rank, b);
        b.copy_bytes(copy.descriptor, self.descriptor, bytes);
        copy
    }

    pub fn build(self, b: &mut LlvmBuilder<'_, '_>) -> Value {
        let ty = StructType::of(b, &[b.index_type(), b.pointer_type()]);
        b.aggregate(*ty, &[self.rank, self.descriptor])
    }

    /// The address of the first size.
    pub fn sizes(self, b: &mut LlvmBuilder<'_, '_>) -> Value {
        let offset = b.advance(self.descriptor, Type::I8, 2 * POINTER_BYTES);
        b.advance(offset, b.index_type(), 1)
    }

    /// The address of the first stride.
    pub fn strides(self, b: &mut LlvmBuilder<'_, '_>) -> Value {
        let sizes = self.sizes(b);
        b.advance(sizes, b.index_type(), self.rank)
    }

    /// Sets the pointers and the offset to those of `start`, which has no sizes.
    pub fn set_start(self, start: &Descriptor, b: &mut LlvmBuilder<'_, '_>) {
        let fields = start.build(b);
        b.store(fields, self.descriptor);
    }
}

fn byte_count(rank: Value, b: &mut LlvmBuilder<'_, '_>) -> Mixed {
    let index_bytes = i64::from(b.options.index_width.next_power_of_two() / 8);
    let lists = b.multiply_indices(rank, 2 * index_bytes);
    b.add_indices(lists, 2 * POINTER_BYTES + index_bytes.max(POINTER_BYTES))
}

impl Descriptor {
    /// The pointers and the offset of a memref that may be unranked, with no sizes.
    pub fn start_of(memref: Value, b: &mut LlvmBuilder<'_, '_>) -> Result<Self, Diagnostic> {
        let Some(unranked) = memref.ty(b).cast::<UnrankedMemRefType>(b) else {
            return Ok(Self { sizes: List::new(), strides: List::new(), ..Self::of(memref, b) });
        };
        let address = Unranked::of(memref, b).descriptor;
        let whole = b.load(address, b.options.descriptor_type(b, pointer_into(b, unranked.into())?, 0));
        let layout = StridedLayoutAttr::new(b, &[], DYNAMIC);
        Ok(Self::unpack(whole, MemRefType::new(b, &[], unranked.element_type(b), Some(*layout), None), b))
    }
}

impl LlvmBuilder<'_, '_> {
    /// An unranked memref whose descriptor outlasts the function.
    pub(in crate::lower::llvm) fn copy_descriptor_to_heap(&mut self, whole: Value) -> Value {
        let old = Unranked::unpack(whole, self);
        let bytes = byte_count(old.rank, self);
        let size = self.index(bytes);
        let descriptor = self.call_for(self.pointer_type(), "malloc", &[size]);
        self.copy_bytes(descriptor, old.descriptor, bytes);
        Unranked { descriptor, ..old }.build(self)
    }

    /// The reverse of [`Self::copy_descriptor_to_heap`].
    pub(in crate::lower::llvm) fn move_descriptor_to_stack(&mut self, whole: Value) -> Value {
        let old = Unranked::unpack(whole, self);
        let new = old.copied(self);
        self.call("free", &[old.descriptor]);
        new.build(self)
    }
}
