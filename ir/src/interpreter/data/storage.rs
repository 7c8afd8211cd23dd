//! Bytes, and for those that are undefined, why.
//!
//! Beside the bytes stands a table with an entry for each *granule*, which is usually one number. An entry is
//! empty if the number is defined, and else names the op that left it undefined. Most storage is defined
//! throughout. It then needs no table, and reads and writes skip it.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use super::{Origin, Scalar};

/// The bytes that all the storage of one machine holds.
pub type ByteCounter = Rc<Cell<u64>>;

/// The contents of a buffer, tensor or vector. Positions are in bytes, and the caller has checked them.
pub struct Storage {
    bytes: Vec<u8>,
    /// The bytes for each entry of `origins`.
    granule: usize,
    /// It may be empty while all is defined.
    origins: Vec<Option<Origin>>,
    undefined_count: usize,
    /// Whether a write has had to rebuild `origins`. The table is then kept, or every other write might have to.
    keeps_origins: bool,
    counter: ByteCounter,
}

/// Numbers of up to 64 bits, side by side.
#[derive(Clone, Default)]
pub struct Row {
    pub words: Vec<u64>,
    /// Empty if all are defined.
    pub origins: Vec<Option<Origin>>,
}

impl Row {
    pub fn get(&self, lane: usize) -> Scalar {
        Scalar::from_word(self.words[lane]).with_origin(self.origins.get(lane).copied().flatten())
    }

    pub fn set(&mut self, lane: usize, scalar: &Scalar) {
        self.words[lane] = scalar.word();
        if !scalar.is_defined() || !self.origins.is_empty() {
            self.origins.resize(self.words.len(), None);
            self.origins[lane] = scalar.origin;
        }
    }

    pub fn fill(&mut self, scalar: &Scalar) {
        self.words.fill(scalar.word());
        self.origins.clear();
        if !scalar.is_defined() {
            self.origins.resize(self.words.len(), scalar.origin);
        }
    }
}

impl Storage {
    pub fn new(bytes: Vec<u8>, granule: usize, origin: Option<Origin>, counter: &ByteCounter) -> Self {
        counter.set(counter.get() + bytes.len() as u64);
        let undefined_count = if origin.is_some() { bytes.len().div_ceil(granule) } else { 0 };
        let origins = vec![origin; undefined_count];
        Self { bytes, granule, origins, undefined_count, keeps_origins: false, counter: counter.clone() }
    }

    /// Zeroed storage that counts toward the same total, and tracks each byte on its own.
    pub fn scratch(&self, size: usize) -> Self {
        Self::new(vec![0; size], 1, None, &self.counter)
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[inline]
    pub fn is_defined(&self) -> bool {
        self.undefined_count == 0
    }

    #[inline]
    fn granules(&self, start: usize, size: usize) -> Range<usize> {
        start / self.granule..(start + size).div_ceil(self.granule)
    }

    /// Why the first undefined one of these bytes is so.
    #[inline]
    pub fn origin(&self, start: usize, size: usize) -> Option<Origin> {
        if self.is_defined() {
            return None;
        }
        self.origins[self.granules(start, size)].iter().find_map(|&origin| origin)
    }

    #[inline]
    fn set_origin(&mut self, start: usize, size: usize, origin: Option<Origin>) {
        if origin.is_some() || !self.is_defined() {
            self.mark(self.granules(start, size), origin);
        }
    }

    fn mark(&mut self, granules: Range<usize>, origin: Option<Origin>) {
        if self.origins.is_empty() {
            self.origins = vec![None; self.bytes.len().div_ceil(self.granule)];
            self.keeps_origins = true;
        }
        let entries = &mut self.origins[granules];
        self.undefined_count -= entries.iter().filter(|entry| entry.is_some()).count();
        if origin.is_some() {
            self.undefined_count += entries.len();
        }
        entries.fill(origin);
        if self.is_defined() && !self.keeps_origins {
            self.origins = Vec::new();
        }
    }

    #[inline]
    pub fn read(&self, start: usize, size: usize) -> Scalar {
        Scalar::from_bytes(&self.bytes[start..][..size]).with_origin(self.origin(start, size))
    }

    #[inline]
    pub fn write(&mut self, start: usize, size: usize, scalar: &Scalar) {
        scalar.write_to(&mut self.bytes[start..][..size]);
        self.set_origin(start, size, scalar.origin);
    }

    /// Copies `size` bytes, of numbers that each have `number_size`.
    pub fn copy(&mut self, start: usize, source: &Self, from: usize, size: usize, number_size: usize) {
        self.bytes[start..][..size].copy_from_slice(&source.bytes[from..][..size]);
        if source.origin(from, size).is_none() {
            return self.set_origin(start, size, None);
        }
        for offset in (0..size).step_by(number_size) {
            self.set_origin(start + offset, number_size, source.origin(from + offset, number_size));
        }
    }

    /// Reads the number at `base` plus each offset.
    pub fn gather(&self, base: i64, offsets: &[i64], size: usize, may_be_undefined: bool, row: &mut Row) {
        fn words<const N: usize>(bytes: &[u8], base: i64, offsets: &[i64], words: &mut [u64]) {
            for (word, offset) in words.iter_mut().zip(offsets) {
                let start = (base + offset) as usize;
                let mut padded = [0; 8];
                padded[..N].copy_from_slice(&bytes[start..start + N]);
                *word = u64::from_le_bytes(padded);
            }
        }
        row.origins.clear();
        // A size that is known when this is compiled makes each copy a single load.
        match (size, may_be_undefined && !self.is_defined()) {
            (4, false) => words::<4>(&self.bytes, base, offsets, &mut row.words),
            (8, false) => words::<8>(&self.bytes, base, offsets, &mut row.words),
            (1, false) => words::<1>(&self.bytes, base, offsets, &mut row.words),
            _ => {
                for (lane, offset) in offsets.iter().enumerate() {
                    row.set(lane, &self.read((base + offset) as usize, size));
                }
            }
        }
    }

    /// Writes a number at `base` plus each offset.
    pub fn scatter(&mut self, base: i64, offsets: &[i64], size: usize, row: &Row) {
        let is_contiguous = offsets.windows(2).all(|pair| pair[1] - pair[0] == size as i64);
        if size == 4
            && is_contiguous
            && row.origins.is_empty()
            && let Some(first) = offsets.first()
        {
            // Most outputs are rows of `f32`, and this loop is vectorised.
            let start = (base + first) as usize;
            let length = offsets.len() * size;
            let (elements, _) = self.bytes[start..][..length].as_chunks_mut::<4>();
            for (bytes, &word) in elements.iter_mut().zip(&row.words) {
                *bytes = (word as u32).to_le_bytes();
            }
            return self.set_origin(start, length, None);
        }
        for (lane, offset) in offsets.iter().enumerate() {
            self.write((base + offset) as usize, size, &row.get(lane));
        }
    }
}

impl Clone for Storage {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.bytes.clone(), self.granule, None, &self.counter);
        if !self.is_defined() {
            copy.origins = self.origins.clone();
            copy.undefined_count = self.undefined_count;
        }
        copy
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        self.counter.set(self.counter.get() - self.bytes.len() as u64);
    }
}
