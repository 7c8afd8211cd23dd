//! How values lie in memory, on a target with 64-bit pointers.

use irdl_ir::prelude::*;

use super::{ArrayType, PointerType, StructType};

/// No number is aligned to more bytes than this.
const WIDEST_ALIGNMENT: u64 = 16;

/// The room that a value takes in memory.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct DataLayout {
    /// The bytes from one element of an array to the next.
    pub size: u64,
    /// What its address is a multiple of.
    pub alignment: u64,
}

impl DataLayout {
    /// The layout of `ty`, unless it has no size or that is 2^63 bytes or more.
    pub fn of(cx: &Context, ty: Type) -> Option<Self> {
        let layout = if let Some(array) = ty.cast::<ArrayType>(cx) {
            let element = Self::of(cx, array.element_type(cx))?;
            Self { size: element.size.checked_mul(array.length(cx) as u64)?, ..element }
        } else if let Some(record) = ty.cast::<StructType>(cx) {
            Self::of_fields(cx, record)?.0
        } else if ty.is::<VectorType>(cx) {
            let size = bit_width(cx, ty)?.div_ceil(8).checked_next_power_of_two()?;
            Self { size, alignment: size }
        } else {
            let bytes = bit_width(cx, ty)?.div_ceil(8).max(1);
            let alignment = bytes.next_power_of_two().min(WIDEST_ALIGNMENT);
            Self { size: bytes.next_multiple_of(alignment), alignment }
        };
        i64::try_from(layout.size).is_ok().then_some(layout)
    }

    /// The layout of a struct, and the byte at which each field starts.
    pub fn of_fields(cx: &Context, record: StructType) -> Option<(Self, List<u64>)> {
        if record.is_opaque(cx) {
            return None;
        }
        let mut offsets = List::new();
        let mut end: u64 = 0;
        let mut alignment = 1;
        for &field in record.fields(cx).iter() {
            let layout = Self::of(cx, field)?;
            if !record.is_packed(cx) {
                end = end.checked_next_multiple_of(layout.alignment)?;
                alignment = layout.alignment.max(alignment);
            }
            offsets.push(end);
            end = end.checked_add(layout.size)?;
        }
        Some((Self { size: end.checked_next_multiple_of(alignment)?, alignment }, offsets))
    }
}

/// The bits of a number, a pointer or a vector of fixed size, whose lanes have none between them.
pub fn bit_width(cx: &Context, ty: Type) -> Option<u64> {
    if let Some(vector) = ty.cast::<VectorType>(cx) {
        if vector.is_scalable(cx) {
            return None;
        }
        return bit_width(cx, vector.element_type(cx))?.checked_mul(vector.element_count(cx)?);
    }
    if ty.is::<PointerType>(cx) { Some(64) } else { ty.bit_width(cx).map(u64::from) }
}
