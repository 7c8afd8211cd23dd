//! How values travel between generated code and the rest of the process.

use irdl_dialects::llvm::DataLayout;
use irdl_ir::interpreter::{Datum, Executed, Layout, Machine};
use irdl_ir::prelude::*;

use super::boundary;
use super::heap::Heap;
use crate::lower::llvm::LlvmOptions;

const WORD: usize = 8;
/// The greatest rank that an unranked memref is believed to have.
const MOST_DIMENSIONS: usize = 1 << 16;

/// What a function is given.
#[derive(Clone, Debug)]
pub enum Argument {
    /// A number or a vector, as it lies in memory.
    Bytes(Vec<u8>),
    /// A memref whose elements the caller keeps, at this address and in this layout.
    MemRef(usize, Layout),
}

/// What generated code hands out.
#[derive(Debug)]
pub enum Passed {
    /// A number or a vector, as it lies in memory.
    Bytes(Vec<u8>),
    /// A memref.
    Buffer(Buffer),
}

/// The elements of a memref.
#[derive(Debug)]
pub struct Buffer {
    /// Bytes that contain them all.
    pub memory: Vec<u8>,
    /// The byte of `memory` from which the layout counts, which may lie outside it.
    pub origin: i64,
    /// Where they are, in elements.
    pub layout: Layout,
}

/// How a value of some type is passed.
#[derive(Clone, Copy)]
pub enum Form {
    Bytes(usize),
    MemRef {
        rank: Option<usize>,
        element_size: usize,
    },
    /// The address of some text that ends with a zero.
    Text,
}

/// The bytes from one `ty` to the next in memory.
pub fn size_of(cx: &Context, ty: Type) -> Option<usize> {
    let lowered = LlvmOptions::default().convert_type(cx, ty).ok()?;
    Some(DataLayout::of(cx, lowered)?.size as usize)
}

pub fn read_words(address: usize, count: usize) -> Vec<i64> {
    boundary::read(address, count * WORD).as_chunks().0.iter().map(|&word| i64::from_le_bytes(word)).collect()
}

impl Form {
    /// The form of `ty`, if that holds numbers.
    pub fn of(cx: &Context, ty: Type) -> Option<Self> {
        let memref = ty.cast::<BaseMemRefType>(cx);
        let element = memref.map_or(ty, |memref| memref.element_type(cx));
        let number = element.cast::<VectorType>(cx).map_or(element, |vector| vector.element_type(cx));
        if !(number.is_index() || number.bit_width(cx).is_some() || number.is::<ComplexType>(cx)) {
            return None;
        }
        let size = size_of(cx, element)?;
        Some(
            memref.map_or(Self::Bytes(size), |memref| Self::MemRef {
                rank: memref.rank(cx),
                element_size: size,
            }),
        )
    }

    /// How many arguments of a lowered function it takes.
    pub fn argument_count(self) -> usize {
        match self {
            Self::MemRef { rank: Some(rank), .. } => 3 + 2 * rank,
            Self::MemRef { rank: None, .. } => 2,
            Self::Bytes(_) | Self::Text => 1,
        }
    }

    /// Reads the value whose [arguments](Self::argument_count) are at these addresses. A buffer is copied.
    pub fn read_arguments(self, addresses: &[usize], limits: &Heap) -> Result<Passed, Diagnostic> {
        let words = || addresses.iter().map(|&address| read_words(address, 1)[0]).collect::<Vec<_>>();
        Ok(match self {
            Self::Bytes(size) => Passed::Bytes(boundary::read(addresses[0], size)),
            Self::Text => Passed::Bytes(boundary::read_text(words()[0] as usize)),
            Self::MemRef { rank, element_size } => {
                Descriptor::read(&words(), rank, element_size)?.copy(limits)?
            }
        })
    }

    /// Reads the result that is stored at `address`. A buffer is taken from the heap if it is there, and else copied.
    pub fn read_result(self, address: usize, heap: &mut Heap) -> Result<Passed, Diagnostic> {
        let Self::MemRef { rank, element_size } = self else { return self.read_arguments(&[address], heap) };
        let words = read_words(address, self.argument_count());
        let descriptor = Descriptor::read(&words, rank, element_size)?;
        if rank.is_none() {
            boundary::free(words[1] as usize);
        }
        let Some(memory) = heap.take(descriptor.allocated) else { return descriptor.copy(heap) };
        let origin = descriptor.aligned.wrapping_sub(memory.as_ptr().addr()) as i64;
        let bytes = descriptor.bytes();
        let is_inside = origin.saturating_add(bytes.start) >= 0
            && origin.saturating_add(bytes.end) <= memory.len() as i64;
        ensure!(is_inside || bytes.is_empty(), "returns a memref that reaches outside its buffer");
        Ok(Passed::Buffer(Buffer { memory, origin, layout: descriptor.layout }))
    }
}

struct Descriptor {
    allocated: usize,
    aligned: usize,
    layout: Layout,
    element_size: usize,
}

impl Descriptor {
    fn read(words: &[i64], rank: Option<usize>, element_size: usize) -> Result<Self, Diagnostic> {
        let Some(rank) = rank else {
            let rank = words[0] as usize;
            ensure!(rank <= MOST_DIMENSIONS, "hands out a memref of rank {}", words[0]);
            return Self::read(&read_words(words[1] as usize, 3 + 2 * rank), Some(rank), element_size);
        };
        let (sizes, strides) = words[3..].split_at(rank);
        ensure!(sizes.iter().all(|&size| size >= 0), "hands out a memref with the sizes {sizes:?}");
        let layout = Layout { offset: words[2], sizes: sizes.into(), strides: strides.into() };
        Ok(Self { allocated: words[0] as usize, aligned: words[1] as usize, layout, element_size })
    }

    /// The bytes that hold the elements, counted from the aligned pointer.
    fn bytes(&self) -> std::ops::Range<i64> {
        let span = self.layout.span();
        let size = self.element_size as i64;
        span.start.saturating_mul(size)..span.end.saturating_mul(size)
    }

    fn copy(self, limits: &Heap) -> Result<Passed, Diagnostic> {
        let bytes = self.bytes();
        let count = bytes.end.abs_diff(bytes.start);
        limits.check_room(count)?;
        let memory = boundary::read(self.aligned.wrapping_add_signed(bytes.start as isize), count as usize);
        Ok(Passed::Buffer(Buffer { memory, origin: bytes.start.saturating_neg(), layout: self.layout }))
    }
}

impl Passed {
    /// What the interpreter holds for this value of type `ty`.
    pub fn into_datum(self, ty: Type, machine: &mut Machine<'_>) -> Executed<Datum> {
        let ir = machine.ir();
        match self {
            Self::Buffer(Buffer { memory, origin, layout }) => {
                Ok(machine.view_of_memory(ty.element_type_or_self(ir), memory, origin, layout).into())
            }
            Self::Bytes(bytes) => {
                let cell = machine.view_of_memory(ty, bytes, 0, Layout::row_major(&[]));
                machine.load(&cell, &[])
            }
        }
    }
}

/// The memory that a packed function finds its arguments in.
#[derive(Default)]
pub struct Frame {
    /// The address of each argument.
    pub addresses: Vec<usize>,
    cells: Vec<Vec<u8>>,
}

impl Frame {
    /// Keeps `bytes`, and gives their address.
    fn keep(&mut self, mut bytes: Vec<u8>) -> usize {
        let address = bytes.as_mut_ptr().expose_provenance();
        self.cells.push(bytes);
        address
    }

    fn keep_words(&mut self, words: &[i64]) -> usize {
        self.keep(words.iter().flat_map(|word| word.to_le_bytes()).collect())
    }

    pub fn push_bytes(&mut self, bytes: Vec<u8>) {
        let address = self.keep(bytes);
        self.addresses.push(address);
    }

    pub fn push(&mut self, argument: Argument, form: Form) -> Verified {
        match (argument, form) {
            (Argument::Bytes(mut bytes), Form::Bytes(size)) => {
                bytes.resize(size, 0);
                self.push_bytes(bytes);
            }
            (Argument::MemRef(address, layout), Form::MemRef { rank, .. })
                if rank.is_none_or(|rank| rank == layout.sizes.len()) =>
            {
                let mut words =
                    [&[address as i64, address as i64, layout.offset], &*layout.sizes, &*layout.strides]
                        .concat();
                if rank.is_none() {
                    words = vec![layout.sizes.len() as i64, self.keep_words(&words) as i64];
                }
                let first = self.keep_words(&words);
                self.addresses.extend((0..words.len()).map(|index| first + index * WORD));
            }
            _ => bail!("is given an argument of the wrong kind or rank"),
        }
        Ok(())
    }
}
