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
        let end = self.read_line(parser.text(), parser.rest().start)?;
        parser.resume_at(end);
        let next_token = match parser.peek() {
            Token::ValueId if parser.at_next_op_or_block() => "%",
            Token::BareId | Token::RBrace => parser.spelling(),
            // More than one token could decide where the op ends.
            _ => return None,
        };
        self.bytes.push(b'\n');
        self.bytes.extend_from_slice(next_token.as_bytes());
        Some(end)
    }

    #[inline]
    fn read_line(&mut self, text: &str, start: usize) -> Option<usize> {
        let bytes = text.as_bytes();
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
        let mut copied = start;
        for offset in memchr::memchr_iter(b'%', &line[..length]).map(|at| start + at) {
            let (token, length) = lexer::token_at(text, offset);
            if token != Token::ValueId || self.names.len() == MOST_NAMES {
                return None;
            }
            let name = &bytes[offset..offset + length];
            let equal = self.names.iter().position(|earlier| is_same_name(&bytes[earlier.clone()], name));
            self.bytes.extend_from_slice(&bytes[copied..=offset]);
            self.bytes.push(equal.unwrap_or(self.names.len()) as u8);
            self.names.push(offset..offset + length);
            copied = offset + length;
        }
        self.bytes.extend_from_slice(&bytes[copied..end]);
        Some(end)
    }
}

/// Names on one line mostly differ at their ends, which spares the call that compares all of them.
#[inline]
fn is_same_name(first: &[u8], second: &[u8]) -> bool {
    first.last() == second.last() && first == second
}
