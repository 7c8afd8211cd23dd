//! Makes an op without parsing it, if its line repeats an earlier one in all but the names of its operands.
//!
//! ```text
//! %b = arith.addi %a, %x : i32    // parsed, and remembered by its outline: `arith.addi %0, %1 : i32`
//! %c = arith.addi %b, %y : i32    // has that outline, so only %b and %y are looked up
//! ```
//!
//! The op is the one that its parser would make, because the outline holds all that the parser can see:
//!
//! - The parser was generated from a format, so it reads only tokens, and of a name only whether it equals another. The
//!   outline numbers the names, and gives equal ones the same number.
//! - It looks one token past the op to find that the op has ended, so the outline ends with that token.
//! - An alias is never redefined.
//!
//! A line is remembered only if the op ended with it, and took each name in it as one operand. So a `%` in a string, or
//! a second op on the line, merely keeps it from being remembered.

use std::ops::Range;

use foldhash::HashMap;

use super::{OpParser, ValueName};
use crate::context::{Attribute, DictionaryAttr, Location, Type};
use crate::definition::OpDefinition;
use crate::storage::{Op, OpParts, Value};
use crate::support::List;
use crate::text::{ParseResult, Token, lexer};

/// The longest line that is remembered, and the most names in it.
const LONGEST: usize = 400;
const MOST_NAMES: usize = 24;

/// How many lines are remembered, so that a program without repeats fills no memory with them.
const MOST_LINES: usize = 800;

#[derive(Default)]
pub(super) struct RepeatedLines {
    known: HashMap<Box<[u8]>, KnownOp>,
    /// The outline of the present line, and where the names are that it leaves out.
    outline: Vec<u8>,
    names: Vec<Range<usize>>,
    /// The operands of the op that is being made.
    operands: Vec<Value>,
}

struct KnownOp {
    definition: &'static OpDefinition,
    operands: List<KnownOperand>,
    result_types: List<Type>,
    properties: List<Option<Attribute>>,
    attributes: DictionaryAttr,
    /// The dialect that may have completed the op's name.
    default_dialect: &'static str,
    /// The line kept within the limit on nesting at this depth.
    depth: usize,
    /// The length that the line's aliases stand for, which counts against a limit at each use.
    expanded_length: u64,
}

#[derive(Clone, Copy)]
struct KnownOperand {
    /// Which of the line's names it has.
    position: usize,
    /// The number after a `#`.
    index: u32,
    ty: Type,
}

impl RepeatedLines {
    /// Outlines the line from `start` on, without a trailing location, and returns where that ends.
    #[inline]
    fn outline_from(&mut self, text: &str, start: usize) -> Option<usize> {
        let bytes = text.as_bytes();
        let ahead = &bytes[start..bytes.len().min(start + LONGEST)];
        let line = ahead[..memchr::memchr(b'\n', ahead)?].trim_ascii_end();
        let length = match line.last()? {
            b'{' => return None,
            b')' => memchr::memmem::rfind(line, b" loc(").unwrap_or(line.len()),
            _ => line.len(),
        };
        let end = start + length;
        self.outline.clear();
        self.names.clear();
        let mut copied = start;
        for offset in memchr::memchr_iter(b'%', &line[..length]).map(|at| start + at) {
            let (token, length) = lexer::token_at(text, offset);
            if token != Token::ValueId || self.names.len() == MOST_NAMES {
                return None;
            }
            let name = &bytes[offset..offset + length];
            let equal = self.names.iter().position(|earlier| is_same_name(&bytes[earlier.clone()], name));
            self.outline.extend_from_slice(&bytes[copied..=offset]);
            self.outline.push(equal.unwrap_or(self.names.len()) as u8);
            self.names.push(offset..offset + length);
            copied = offset + length;
        }
        self.outline.extend_from_slice(&bytes[copied..end]);
        Some(end)
    }
}

/// Names on one line mostly differ at their ends, which spares the call that compares all of them.
#[inline]
fn is_same_name(first: &[u8], second: &[u8]) -> bool {
    first.last() == second.last() && first == second
}

impl OpParser<'_> {
    /// Reads an op in its custom form, from its name on.
    #[inline]
    pub(super) fn custom_or_repeated_op(&mut self) -> ParseResult<Op> {
        let before = self.previous_end();
        let location = self.location();
        let Some(end) = self.lines.outline_from(self.parser.text(), self.parser.rest().start) else {
            return self.custom_op();
        };
        self.resume_at(end);
        let has_outline = self.outline_next_token();
        if has_outline && let Some(op) = self.repeat_known_op(location)? {
            return Ok(op);
        }
        self.resume_at(before);
        let expanded_before = self.expanded_length();
        let op = self.custom_op()?;
        if has_outline && self.previous_end() == end && !self.has_looked_ahead() {
            self.remember(op, self.expanded_length() - expanded_before);
        }
        Ok(op)
    }

    /// Adds the token that follows the line to its outline, unless more than that could decide where the op ends.
    #[inline]
    fn outline_next_token(&mut self) -> bool {
        let shown = match self.peek() {
            Token::ValueId if self.at_next_op_or_block() => "%",
            Token::BareId | Token::RBrace => self.spelling(),
            _ => return false,
        };
        self.lines.outline.push(b'\n');
        self.lines.outline.extend_from_slice(shown.as_bytes());
        true
    }

    #[inline]
    fn repeat_known_op(&mut self, location: Location) -> ParseResult<Option<Op>> {
        let Some(known) = self.lines.known.get(&self.lines.outline[..]) else { return Ok(None) };
        if known.default_dialect != self.default_dialect
            || known.depth < self.parser.depth()
            || !self.parser.try_charge(known.expanded_length)
        {
            return Ok(None);
        }
        self.lines.operands.clear();
        for &KnownOperand { position, index, ty } in &known.operands {
            let range = self.lines.names[position].clone();
            let location = self.parser.location_at(range.start);
            let used = ValueName { name: &self.parser.text()[range], index, location };
            self.lines.operands.push(self.scope.resolve(self.ir, used, ty)?);
        }
        let parts = OpParts {
            definition: known.definition,
            location,
            operands: &self.lines.operands,
            properties: &known.properties,
            attributes: known.attributes,
            regions: &[],
            successors: &[],
        };
        let op = self.ir.create_op(self.scope.unit, parts);
        self.ir.create_results(op, &known.result_types);
        Ok(Some(op))
    }

    /// Remembers the op that was just read from the present line, if the outline decides all of it.
    fn remember(&mut self, op: Op, expanded_length: u64) {
        let ir = &*self.ir;
        let definition = op.definition(ir);
        // A hook that infers types may look at where the operands come from.
        if !op.regions(ir).is_empty()
            || op.successors(ir).len() > 0
            || op.operand_count(ir) != self.lines.names.len()
            || definition.hooks.infer_result_types.is_some()
            || !definition.has_only_generated_syntax()
        {
            return;
        }
        let mut operands: List<KnownOperand> = List::new();
        for (&(_, used), ty) in self.pending.operands.iter().zip(op.operand_types(ir)) {
            let is_used = |name: &Range<usize>| self.parser.location_at(name.start) == used.location;
            let Some(position) = self.lines.names.iter().position(is_used) else { return };
            if operands.iter().any(|earlier| earlier.position == position) {
                return;
            }
            operands.push(KnownOperand { position, index: used.index, ty });
        }
        let known = KnownOp {
            definition,
            operands,
            result_types: op.result_types(ir).collect(),
            properties: op.properties(ir).into(),
            attributes: op.attributes(ir),
            default_dialect: self.default_dialect,
            depth: self.parser.depth(),
            expanded_length,
        };
        if self.lines.known.len() == MOST_LINES {
            self.lines.known.clear();
        }
        self.lines.known.insert(self.lines.outline[..].into(), known);
    }
}
