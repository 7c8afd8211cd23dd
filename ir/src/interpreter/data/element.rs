//! How much room an element takes: in a tensor, where it is packed, and in a buffer, where it may be padded.
//!
//! A program can look at the bytes of a buffer, with `memref.view`. So a buffer holds its elements as compiled
//! code for a 64-bit target does:
//!
//! | type | in a tensor | in a buffer |
//! |---|---|---|
//! | `i24` | 3 bytes | 3 bytes, and 1 of padding |
//! | `vector<2x3xi8>` | 6 bytes | two rows, each of 3 bytes and 1 of padding |
//! | `vector<8xi1>` | 8 bytes | 8 bits in one byte |

use super::{Scalar, Storage};
use crate::context::attributes::ElementFormat;
use crate::context::{Context, MemRefType, Type, VectorType};

/// An element type, with the room that it takes when it is packed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Element {
    pub ty: Type,
    size: u32,
    /// The size of one number in it, or 0 if it is no number and the machine keeps it under a handle.
    number_size: u32,
}

impl Element {
    const HANDLE_SIZE: u32 = 8;

    pub fn new(cx: &Context, ty: Type) -> Self {
        Self::of_numbers(cx, ty).unwrap_or(Self { ty, size: Self::HANDLE_SIZE, number_size: 0 })
    }

    /// The element of a number type or a vector type, unless it is empty or takes 4 GiB.
    fn of_numbers(cx: &Context, ty: Type) -> Option<Self> {
        let Some(vector) = ty.cast::<VectorType>(cx) else {
            let size = ElementFormat::of(cx, ty)?.byte_count() as u32;
            return Some(Self { ty, size, number_size: size });
        };
        let number_size = ElementFormat::of(cx, vector.element_type(cx))?.byte_count() as u32;
        let mut size = number_size;
        for &length in vector.shape(cx) {
            size = size.checked_mul(length.try_into().ok()?)?;
        }
        (size > 0).then_some(Self { ty, size, number_size })
    }

    #[inline]
    pub fn size(self) -> usize {
        self.size as usize
    }

    #[inline]
    pub fn is_handle(self) -> bool {
        self.number_size == 0
    }

    /// The number of bytes that are defined or undefined together.
    pub fn granule(self) -> usize {
        if self.is_handle() { self.size() } else { self.number_size as usize }
    }
}

/// The bytes that an element occupies where it is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Footprint {
    /// The distance from one element to the next.
    pub stride: usize,
    /// The bytes that an access touches, which leaves out the padding at the end.
    pub extent: usize,
    /// How it is laid out, unless those bytes are simply the packed element.
    pub rows: Option<PaddedRows>,
}

impl Footprint {
    /// No integer is aligned to more bytes than this.
    const WIDEST_ALIGNMENT: usize = 16;

    /// The footprint in a tensor or a vector.
    pub fn packed(element: Element) -> Self {
        Self { stride: element.size(), extent: element.size(), rows: None }
    }

    /// The footprint in a buffer.
    pub fn in_memory(cx: &Context, element: Element) -> Self {
        if let Some(memref) = element.ty.cast::<MemRefType>(cx) {
            // Two pointers, an offset, and a size and a stride for each dimension.
            let stride = 8 * (3 + 2 * memref.rank(cx));
            return Self { stride, ..Self::packed(element) };
        }
        let Some(rows) = PaddedRows::of(cx, element) else { return Self::packed(element) };
        let has_gaps = rows.count > 1 && rows.stride != rows.size();
        Self {
            stride: rows.count * rows.stride,
            extent: (rows.count - 1) * rows.stride + rows.size(),
            rows: (has_gaps || rows.is_bit_packed()).then_some(rows),
        }
    }

    /// The bytes that an access to `count` adjacent elements touches.
    pub fn bytes_of(self, count: u64) -> u64 {
        match count.checked_sub(1) {
            Some(others) => others.saturating_mul(self.stride as u64).saturating_add(self.extent as u64),
            None => 0,
        }
    }

    /// The number of bytes that are defined or undefined together, in storage for such elements.
    pub fn granule(self, element: Element) -> usize {
        if self == Self::packed(element) { element.granule() } else { 1 }
    }
}

/// An element as rows of numbers. Each part of a complex number is a row, and a scalar is one row of one number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PaddedRows {
    count: usize,
    /// The bytes from one row to the next.
    stride: usize,
    /// The numbers in a row.
    length: usize,
    /// The bits of a number. In a buffer, the numbers of a row have no bits between them.
    width: usize,
}

impl PaddedRows {
    fn of(cx: &Context, element: Element) -> Option<Self> {
        if element.is_handle() {
            return None;
        }
        let format = ElementFormat::of(cx, element.ty.element_type_or_self(cx))?;
        let width = format.scalar.width().max(1) as usize;
        let vector = element.ty.cast::<VectorType>(cx);
        let length = vector.and_then(|vector| vector.shape(cx).last()).map_or(1, |&last| last as usize);
        let count = element.size() / format.scalar.byte_count() / length;
        let size = (length * width).div_ceil(8);
        let stride = if vector.is_some() || size <= Footprint::WIDEST_ALIGNMENT {
            size.next_power_of_two()
        } else {
            size.next_multiple_of(Footprint::WIDEST_ALIGNMENT)
        };
        Some(Self { count, stride, length, width })
    }

    /// The bytes of a row in a buffer, without its padding.
    fn size(self) -> usize {
        (self.length * self.width).div_ceil(8)
    }

    /// The bytes of a row when it is packed, where each number has whole bytes.
    fn packed_size(self) -> usize {
        self.length * self.width.div_ceil(8)
    }

    fn is_bit_packed(self) -> bool {
        self.length > 1 && !self.width.is_multiple_of(8)
    }

    /// The position of each bit of a row in a buffer, and in the packed row.
    fn bit_positions(self) -> impl Iterator<Item = (usize, usize)> {
        let packed = move |bit: usize| bit / self.width * self.width.next_multiple_of(8) + bit % self.width;
        (0..self.length * self.width).map(move |bit| (bit, packed(bit)))
    }

    /// Copies the element at `start` in `buffer` to `packed`.
    pub fn read(self, buffer: &Storage, start: usize, packed: &mut Storage) {
        for row in 0..self.count {
            let from = start + row * self.stride;
            let to = row * self.packed_size();
            if self.is_bit_packed() {
                let bits = moved_bits(buffer, from, self.size(), self.bit_positions(), self.packed_size());
                packed.write(to, self.packed_size(), &bits);
            } else {
                packed.copy(to, buffer, from, self.size(), 1);
            }
        }
    }

    /// The reverse of [`PaddedRows::read`].
    pub fn write(self, buffer: &mut Storage, start: usize, packed: &Storage) {
        for row in 0..self.count {
            let from = row * self.packed_size();
            let to = start + row * self.stride;
            if self.is_bit_packed() {
                let moves = self.bit_positions().map(|(in_buffer, in_packed)| (in_packed, in_buffer));
                buffer.write(
                    to,
                    self.size(),
                    &moved_bits(packed, from, self.packed_size(), moves, self.size()),
                );
            } else {
                buffer.copy(to, packed, from, self.size(), 1);
            }
        }
    }
}

/// `size` bytes of `source`, with each bit moved from one position to another. Numbers that share a byte cannot
/// be undefined apart, so the result is undefined if any of them is.
fn moved_bits(
    source: &Storage,
    start: usize,
    size: usize,
    moves: impl Iterator<Item = (usize, usize)>,
    new_size: usize,
) -> Scalar {
    let mut bytes = vec![0; new_size];
    for (from, to) in moves {
        let bit = source.bytes()[start + from / 8] >> (from % 8) & 1;
        bytes[to / 8] |= bit << (to % 8);
    }
    Scalar::from_bytes(&bytes).with_origin(source.origin(start, size))
}
