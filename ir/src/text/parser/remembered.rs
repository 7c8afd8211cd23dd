//! Skips a type or a dictionary whose very text was read before.
//!
//! A quick scan for the closing bracket guesses where the text ends, and a bracket in a string can mislead it. That
//! does no harm: a text is remembered only if the parser, having read it, stopped at that very place. An alias is never
//! redefined, so the same text always means the same.

use foldhash::HashMap;

use super::aliases::Alias;
use super::{ParseResult, Parser};

/// The longest text that is remembered.
const LONGEST: usize = 400;

/// How many texts are remembered, so that a program without repeats fills no memory with them.
const MOST: usize = 1 << 11;

/// What each text stands for. Like an alias, it counts against the limits at each use.
pub(super) type Spellings<'a, T> = HashMap<&'a str, Alias<T>>;

impl<'a> Parser<'a> {
    /// The text from the next token to the bracket that seems to close the first `open`.
    #[inline]
    fn bracketed_spelling(&self, open: u8, close: u8) -> Option<&'a str> {
        let start = self.next.start;
        let bytes = self.text.as_bytes();
        let mut depth = 0;
        let ahead = &bytes[start..bytes.len().min(start + LONGEST)];
        let end = memchr::memchr2_iter(open, close, ahead).find(|&at| {
            depth += if ahead[at] == open { 1 } else { -1 };
            depth <= 0
        })?;
        Some(&self.text[start..=start + end])
    }

    /// Reads with `parse` something that ends in brackets.
    #[inline]
    pub(super) fn remembered<T: Copy>(
        &mut self,
        [open, close]: [u8; 2],
        known: for<'p> fn(&'p mut Self) -> &'p mut Spellings<'a, T>,
        parse: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let Some(spelling) = self.bracketed_spelling(open, close) else { return parse(self) };
        let end = self.next.start + spelling.len();
        if let Some(&Alias { value, depth, length }) = known(self).get(spelling) {
            self.reach_depth(self.depth + depth)?;
            if length > spelling.len() as u64 {
                self.aliases.charge(length - spelling.len() as u64, self.location())?;
            }
            self.resume_at(end);
            return Ok(value);
        }
        let read = self.measured(parse)?;
        if end == self.next.previous_end {
            if known(self).len() == MOST {
                known(self).clear();
            }
            known(self).insert(spelling, read);
        }
        Ok(read.value)
    }
}
