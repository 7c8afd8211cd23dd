//! Makes an op without parsing it, if its line repeats an earlier one in all but the names of its operands.
//!
//! ```text
//! %b = arith.addi %a, %x : i32    // parsed, and remembered by its outline
//! %c = arith.addi %b, %y : i32    // has the same outline, so only %b and %y are looked up
//! ```
//!
//! The op is the one that its parser would make, because the [`Outline`] holds all that the parser can see. That parser
//! was generated from a format, so it reads only tokens, and of a name only whether it equals another. An alias is never
//! redefined, so the same tokens mean the same.
//!
//! A line is remembered only if the op ended with it, and took each name in it as one operand. So a `%` in a string, or
//! a second op on the line, merely keeps it from being remembered.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::outline::Outline;
use super::scopes::Scope;
use super::{OpParser, ValueName};
use crate::context::{Attribute, DictionaryAttr, Location, Type};
use crate::definition::OpDefinition;
use crate::storage::{Ir, Op, OpParts, Value};
use crate::support::List;
use crate::text::{ParseResult, Parser};

/// How many lines are remembered, so that a program without repeats fills no memory with them.
const MOST_LINES: usize = 800;

/// The op that each outline stands for.
pub(super) type KnownOps = HashMap<Box<[u8]>, KnownOp>;

#[derive(Default)]
pub(super) struct RepeatedLines {
    pub known: Arc<KnownOps>,
    /// How many ops have been made from them.
    pub repeat_count: usize,
    /// That of the present line.
    outline: Outline,
}

#[derive(Clone)]
pub(super) struct KnownOp {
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

impl KnownOp {
    /// Whether the line means the same here, and keeps within the limits. If so, it is counted against them.
    #[inline]
    pub fn admit(&self, parser: &mut Parser<'_>, default_dialect: &str) -> bool {
        // It is nearly always the very same string. Comparing the bytes of empty ones is slow on some processors.
        (std::ptr::eq(self.default_dialect, default_dialect) || self.default_dialect == default_dialect)
            && parser.depth() <= self.depth
            && parser.try_charge(self.expanded_length)
    }

    /// Makes the op again, for a line that has its names at `names`.
    #[inline]
    pub fn repeat<'a>(
        &self,
        parser: &Parser<'a>,
        scope: &mut Scope<'a>,
        ir: &mut Ir,
        names: &[Range<usize>],
        location: Location,
    ) -> ParseResult<Op> {
        let mut operands: List<Value> = List::new();
        for &KnownOperand { position, index, ty } in &self.operands {
            let start = names[position].start;
            let name = &parser.text()[names[position].clone()];
            operands.push(match scope.find(ir, name, index, ty) {
                Some(value) => value,
                None => {
                    scope.resolve(ir, ValueName { name, index, location: parser.location_at(start) }, ty)?
                }
            });
        }
        let parts = OpParts {
            definition: self.definition,
            location,
            operands: &operands,
            properties: &self.properties,
            attributes: self.attributes,
            regions: &[],
            successors: &[],
        };
        let op = ir.create_op(scope.unit, parts);
        ir.create_results(op, &self.result_types);
        Ok(op)
    }
}

impl OpParser<'_> {
    /// Reads an op in its custom form, from its name on.
    #[inline]
    pub(super) fn custom_or_repeated_op(&mut self) -> ParseResult<Op> {
        let before = self.previous_end();
        let start = self.rest().start;
        let end = self.lines.outline.read(&mut self.parser);
        let outline = &self.lines.outline;
        if end.is_some()
            && let Some(known) = self.lines.known.get(&outline.bytes[..])
            && known.admit(&mut self.parser, self.default_dialect)
        {
            self.lines.repeat_count += 1;
            let location = self.parser.location_at(start);
            return known.repeat(&self.parser, &mut self.scope, self.ir, &outline.names, location);
        }
        if self.rest().start != start {
            self.resume_at(before);
        }
        let expanded_before = self.expanded_length();
        let op = self.custom_op()?;
        if end == Some(self.previous_end()) && !self.has_looked_ahead() {
            self.remember(op, self.expanded_length() - expanded_before);
        }
        Ok(op)
    }

    /// Remembers the op that was just read from the present line, if the outline decides all of it.
    fn remember(&mut self, op: Op, expanded_length: u64) {
        let ir = &*self.ir;
        let definition = op.definition(ir);
        let names = &self.lines.outline.names;
        // A hook that infers types may look at where the operands come from.
        if !op.regions(ir).is_empty()
            || op.successors(ir).len() > 0
            || op.operand_count(ir) != names.len()
            || definition.hooks.infer_result_types.is_some()
            || !definition.has_only_generated_syntax()
        {
            return;
        }
        let mut operands: List<KnownOperand> = List::new();
        for (&(_, used), ty) in self.pending.operands.iter().zip(op.operand_types(ir)) {
            let is_used = |name: &Range<usize>| self.parser.location_at(name.start) == used.location;
            let Some(position) = names.iter().position(is_used) else { return };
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
        let all = Arc::make_mut(&mut self.lines.known);
        if all.len() == MOST_LINES {
            all.clear();
        }
        all.insert(self.lines.outline.bytes[..].into(), known);
    }
}
