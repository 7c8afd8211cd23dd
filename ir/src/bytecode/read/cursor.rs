//! Reads the numbers and sections that a file is made of. Every error gives the offset in the file.

use std::fmt::Display;
use std::ops::Range;

use crate::bytecode::format::{PADDING, section};
use crate::context::{Diagnostic, DiagnosticKind};
use crate::text::ParseResult;

/// A place in one part of a file.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    /// The file up to the end of the part, so that offsets are those of the whole file.
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0 }
    }

    pub fn range(&self) -> Range<usize> {
        self.offset..self.bytes.len()
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    pub fn is_empty(&self) -> bool {
        self.rest().is_empty()
    }

    #[cold]
    pub fn error(&self, message: impl Display) -> Diagnostic {
        Diagnostic::error(format!("at byte {}: {message}", self.offset))
    }

    #[cold]
    pub fn past_limit(&self, message: impl Display) -> Diagnostic {
        self.error(message).with_kind(DiagnosticKind::Limit)
    }

    #[cold]
    fn too_short(&self, needed: u64) -> Diagnostic {
        let left = self.rest().len();
        self.error(format!(
            "the bytecode is cut short or damaged: {needed} more bytes are needed, but {left} are left"
        ))
    }

    pub fn expect_end(&self, what: &str) -> ParseResult {
        if self.is_empty() { Ok(()) } else { Err(self.error(format!("there are stray bytes after {what}"))) }
    }

    #[inline]
    pub fn byte(&mut self) -> ParseResult<u8> {
        let &byte = self.bytes.get(self.offset).ok_or_else(|| self.too_short(1))?;
        self.offset += 1;
        Ok(byte)
    }

    /// Splits off the next `length` bytes.
    #[inline]
    pub fn take(&mut self, length: u64) -> ParseResult<Self> {
        if length > self.rest().len() as u64 {
            return Err(self.too_short(length));
        }
        let offset = self.offset;
        self.offset += length as usize;
        Ok(Self { bytes: &self.bytes[..self.offset], offset })
    }

    /// Reads a length, and splits off that many bytes.
    pub fn sized(&mut self) -> ParseResult<Self> {
        let length = self.number()?;
        self.take(length)
    }

    /// Reads an unsigned number. The trailing zeros of its first byte count the bytes that follow.
    #[inline]
    pub fn number(&mut self) -> ParseResult<u64> {
        let first = self.byte()?;
        if first & 1 == 1 {
            return Ok(u64::from(first >> 1));
        }
        let following = first.trailing_zeros();
        let bytes = self.take(following.into())?.rest();
        let high = bytes.iter().rev().fold(0, |high, &byte| high << 8 | u64::from(byte));
        Ok(if first == 0 { high } else { (high << 8 | u64::from(first)) >> (following + 1) })
    }

    /// Reads a number whose lowest bit is its sign.
    pub fn signed(&mut self) -> ParseResult<i64> {
        let (magnitude, is_negative) = self.flagged()?;
        Ok(if is_negative { !magnitude } else { magnitude } as i64)
    }

    /// Reads a number whose lowest bit is a flag.
    #[inline]
    pub fn flagged(&mut self) -> ParseResult<(u64, bool)> {
        self.number().map(|number| (number >> 1, number & 1 == 1))
    }

    /// Reads the length of a list. Each item takes a byte at least, so the file justifies room for that many.
    #[inline]
    pub fn count(&mut self) -> ParseResult<usize> {
        let count = self.number()?;
        if count > self.rest().len() as u64 { Err(self.too_short(count)) } else { Ok(count as usize) }
    }

    /// Checks a position in a table of `length` entries, each of which is a `what`.
    #[inline]
    pub fn position(&self, index: u64, length: usize, what: &str) -> ParseResult<usize> {
        if index < length as u64 { Ok(index as usize) } else { Err(self.missing(index, length, what)) }
    }

    #[cold]
    fn missing(&self, index: u64, length: usize, what: &str) -> Diagnostic {
        self.error(format!("there is no {what} number {index}, as there are only {length}"))
    }

    /// Reads a position in a table.
    #[inline]
    pub fn index(&mut self, length: usize, what: &str) -> ParseResult<usize> {
        let index = self.number()?;
        self.position(index, length, what)
    }

    /// Reads up to a zero byte, and skips that.
    pub fn terminated(&mut self) -> ParseResult<&'a [u8]> {
        let length = memchr::memchr(0, self.rest()).unwrap_or(self.rest().len());
        let text = self.take(length as u64)?.rest();
        self.byte().map(|_| text)
    }

    pub fn alignment(&mut self) -> ParseResult<u32> {
        let alignment = u32::try_from(self.number()?).ok().filter(|alignment| alignment.is_power_of_two());
        alignment.ok_or_else(|| self.error("an alignment must be a power of two below 2^32"))
    }

    pub fn skip_padding(&mut self, alignment: u32) -> ParseResult {
        let length = self.offset.next_multiple_of(alignment as usize) - self.offset;
        let padding = self.take(length as u64)?;
        if padding.rest().iter().any(|&byte| byte != PADDING) {
            return Err(padding.error("expected the padding before aligned data"));
        }
        Ok(())
    }

    /// Reads the header of a section, and splits off its contents.
    pub fn section(&mut self) -> ParseResult<(u8, Self)> {
        let id = self.byte()?;
        let length = self.number()?;
        if id & section::IS_ALIGNED != 0 {
            let alignment = self.alignment()?;
            self.skip_padding(alignment)?;
        }
        Ok((id & !section::IS_ALIGNED, self.take(length)?))
    }

    pub fn nested_section(&mut self, wanted: u8) -> ParseResult<Self> {
        match self.section()? {
            (id, contents) if id == wanted => Ok(contents),
            (_, other) => {
                Err(other.error(format!("expected a section of {}", section::NAMES[usize::from(wanted)])))
            }
        }
    }
}
