//! Tells an optional part at the end of an op from the start of what follows the op.
//!
//! ```text
//! demo.log            // its format ends with `$values`, and it has none
//! %x = demo.next      // so this `%x` is not one of them
//! ```
//!
//! Nothing ends an op, so one token cannot decide that. The printer starts each op and each block on a new line, and only
//! there does the parser look further ahead.

use super::OpParser;
use crate::text::Token;

/// Whether the byte can stand in the rest of `%a, %b:2 `.
fn is_in_result_names(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.' | b'-' | b'%' | b':' | b',' | b' ')
}

impl OpParser<'_> {
    /// Whether the next token is a value that this op may use.
    #[doc(hidden)]
    #[inline]
    pub fn at_operand(&self) -> bool {
        self.at(Token::ValueId) && !self.at_next_op_or_block()
    }

    /// Whether the next token is a block that this op may branch to.
    #[doc(hidden)]
    pub fn at_successor(&self) -> bool {
        self.at(Token::BlockId) && !self.at_next_op_or_block()
    }

    /// Whether a new line opens with `%a, %b = name`, `"dialect.name"(`, `^label:` or `^label(...):`.
    #[inline]
    pub(super) fn at_next_op_or_block(&self) -> bool {
        let start = self.rest().start;
        let gap = &self.text().as_bytes()[self.previous_end().min(start)..start];
        if gap.first() != Some(&b'\n') && !gap.contains(&b'\n') {
            return false;
        }
        let after = &self.text()[start + self.spelling().len()..];
        match self.peek() {
            Token::ValueId if matches!(after.as_bytes(), [b' ', b'=', b' ', b'a'..=b'z', ..]) => true,
            Token::ValueId => {
                let after_names = after.as_bytes().iter().position(|byte| !is_in_result_names(byte));
                let Some([b'=', op @ ..]) = after_names.map(|start| &after.as_bytes()[start..]) else {
                    return false;
                };
                op.trim_ascii_start()
                    .first()
                    .is_some_and(|&first| first == b'"' || first.is_ascii_alphabetic())
            }
            Token::String => after.starts_with('(') && self.spelling().contains('.'),
            Token::BlockId => {
                let line = after.lines().next().unwrap_or_default();
                let code = line.split("//").next().unwrap_or_default();
                after.starts_with(':') || code.trim_end().ends_with("):")
            }
            _ => false,
        }
    }
}
