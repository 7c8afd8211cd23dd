//! Collects the bytes of a section. Large data is not copied in, but only pointed at.

use std::io::{self, Write};

use crate::bytecode::format::{PADDING, section};

/// Data below this size is cheaper to copy than to write on its own.
const LARGE: usize = 16 << 10;

#[derive(Default)]
pub(super) struct Buffer<'a> {
    pub bytes: Vec<u8>,
    /// Large data, each with the offset in `bytes` before which it stands.
    borrowed: Vec<(usize, &'a [u8])>,
    borrowed_length: usize,
}

impl<'a> Buffer<'a> {
    pub fn len(&self) -> usize {
        self.bytes.len() + self.borrowed_length
    }

    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    /// Writes an unsigned number. The trailing zeros of its first byte count the bytes that follow.
    #[inline]
    pub fn number(&mut self, number: u64) {
        if number < 1 << 7 {
            return self.byte((number << 1 | 1) as u8);
        }
        let length = (number.ilog2() / 7 + 1) as usize;
        if length > 8 {
            self.byte(0);
            self.bytes.extend_from_slice(&number.to_le_bytes());
        } else {
            let end = self.bytes.len() + length;
            self.bytes.extend_from_slice(&((number << 1 | 1) << (length - 1)).to_le_bytes());
            self.bytes.truncate(end);
        }
    }

    /// Writes a length or a position.
    #[inline]
    pub fn size(&mut self, size: usize) {
        self.number(size as u64);
    }

    #[inline]
    pub fn flagged(&mut self, size: usize, flag: bool) {
        self.number((size as u64) << 1 | u64::from(flag));
    }

    pub fn signed(&mut self, number: i64) {
        self.number((number << 1 ^ number >> 63) as u64);
    }

    pub fn data(&mut self, data: &'a [u8]) {
        if data.len() < LARGE {
            self.bytes.extend_from_slice(data);
        } else {
            self.borrowed.push((self.bytes.len(), data));
            self.borrowed_length += data.len();
        }
    }

    pub fn pad_to(&mut self, alignment: u32) {
        let padding = self.len().next_multiple_of(alignment as usize) - self.len();
        self.bytes.resize(self.bytes.len() + padding, PADDING);
    }

    pub fn append(&mut self, other: Self) {
        let start = self.bytes.len();
        self.borrowed.extend(other.borrowed.iter().map(|&(offset, data)| (start + offset, data)));
        self.borrowed_length += other.borrowed_length;
        self.bytes.extend_from_slice(&other.bytes);
    }

    pub fn section(&mut self, id: u8, contents: Self) {
        self.byte(id);
        self.size(contents.len());
        self.append(contents);
    }

    /// Adds a section at a multiple of `alignment` from the start of this buffer, which must be that of the file.
    pub fn aligned_section(&mut self, id: u8, alignment: u32, contents: Self) {
        self.byte(id | section::IS_ALIGNED);
        self.size(contents.len());
        self.number(alignment.into());
        self.pad_to(alignment);
        self.append(contents);
    }

    pub fn write_to(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut written = 0;
        for &(offset, data) in &self.borrowed {
            output.write_all(&self.bytes[written..offset])?;
            output.write_all(data)?;
            written = offset;
        }
        output.write_all(&self.bytes[written..])
    }
}
