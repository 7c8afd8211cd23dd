//! The text of an op's line without the names of its operands, by which [repeats](super::repeated) are found.
//!
//! ```text
//! arith.addi %a, %x : i32      has the outline      arith.addi %0, %1 : i32
//! arith.addi %a, %a : i32                           arith.addi %0, %0 : i32
//! ```
//!
//! A parser looks one token past an op to find that the op has ended, so the outline ends with that token.

use std::ops::Range;

use crate::text::{Parser, Token, lexer};

/// The longest line that has an outline, and the most names in it.
const LONGEST: usize = 400;
const MOST_NAMES: usize = 24;

#[derive(Default)]
pub(super) struct Outline {
    pub bytes: Vec<u8>,
    /// Where the names are that it leaves out.
    pub names: Vec<Range<usize>>,
}

impl Outline {
    /// Becomes the outline of the rest of the line, without a trailing location, and returns where that ends.
    ///
    /// The parser is left there. It may have moved even if the line has no outline.
    #[inline]
    pub fn read(&mut self, parser: &mut Parser<'_>) -> Option<usize> {
        let end = self.read_line(parser.text().as_bytes(), parser.rest().start)?;
        parser.resume_at(end);
        match parser.peek() {
            Token::ValueId if parser.at_next_op_or_block() => self.bytes.extend_from_slice(b"\n%"),
            Token::BareId | Token::RBrace => {
                self.bytes.push(b'\n');
                self.bytes.extend_from_slice(parser.spelling().as_bytes());
            }
            // More than one token could decide where the op ends.
            _ => return None,
        }
        Some(end)
    }

    #[inline]
    fn read_line(&mut self, bytes: &[u8], start: usize) -> Option<usize> {
        let ahead = &bytes[start..bytes.len().min(start + LONGEST)];
        let line = ahead[..memchr::memchr(b'\n', ahead)?].trim_ascii_end();
        let length = match line.last()? {
            b'{' => return None,
            b')' => memchr::memmem::rfind(line, b" loc(").unwrap_or(line.len()),
            _ => line.len(),
        };
        let end = start + length;
        self.bytes.clear();
        self.names.clear();
        let mut at = start;
        while at < end {
            // The pieces between names are short, so whole chunks are copied, and the excess is cut off.
            let chunk = bytes[at..].first_chunk()?;
            let plain = length_before_percent(chunk).min(end - at);
            let kept = self.bytes.len() + plain;
            self.bytes.extend_from_slice(chunk);
            self.bytes.truncate(kept);
            at += plain;
            if plain < chunk.len() && at < end {
                at = self.add_name(bytes, at)?;
            }
        }
        Some(end)
    }

    /// Adds the name that starts at `start`, as its number, and returns where it ends.
    #[inline]
    fn add_name(&mut self, bytes: &[u8], start: usize) -> Option<usize> {
        if self.names.len() == MOST_NAMES {
            return None;
        }
        let end = start + lexer::suffix_end(&bytes[start..])?;
        let name = &bytes[start..end];
        let equal = self.names.iter().position(|earlier| is_same_name(&bytes[earlier.clone()], name));
        self.bytes.extend_from_slice(&[b'%', equal.unwrap_or(self.names.len()) as u8]);
        self.names.push(start..end);
        Some(end)
    }
}

/// How many bytes stand before the first `%`. All are looked at together, which is quicker than calling a search.
#[inline]
fn length_before_percent(chunk: &[u8; 16]) -> usize {
    const ONES: u128 = u128::from_le_bytes([1; 16]);
    // Each `%` becomes 0. Subtracting 1 from each byte then gives the first of those a top bit that it did not have.
    let differences = u128::from_le_bytes(*chunk) ^ (ONES * u128::from(b'%'));
    let zeros = differences.wrapping_sub(ONES) & !differences & ONES << 7;
    zeros.trailing_zeros() as usize / 8
}

/// Names on one line mostly differ at their ends, which spares the call that compares all of them.
#[inline]
fn is_same_name(first: &[u8], second: &[u8]) -> bool {
    first.last() == second.last() && first == second
}
