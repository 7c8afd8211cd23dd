//! Reading one long block on several threads.
//!
//! Only one thread can make the block's ops, since each needs the values of those before it. But if most lines are
//! [repeats](super::repeated), more time goes into finding that out. So the threads share that part: each takes some
//! lines from further on, and *scans* them as if an op began on each.
//!
//! The IR and the errors are those that one thread would give. A scanned line is used only if the parser arrives exactly
//! at its start, between two ops of the block. It then does what it would have done after its own lookup. All other text,
//! be it a new kind of line or an op with regions, is parsed as always.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::OpParser;
use super::operation::ResultName;
use super::outline::Outline;
use super::repeated::{KnownOp, KnownOps};
use crate::storage::tasks::OPS_PER_TASK;
use crate::storage::{Block, UnitSize};
use crate::text::{Checkpoint, ParseResult, Parser, Token};

/// After this many ops of a block, it is asked whether most were repeats.
const SAMPLE_OPS: usize = 8 * OPS_PER_TASK;

/// For fewer lines than this many samples have, no room is made beforehand.
const LEAST_RESERVED_SAMPLES: usize = 16;

/// How much text one thread scans at a time, and how many such parts are scanned before the question is asked again.
const PART_BYTES: usize = 120 * OPS_PER_TASK;
const PART_COUNT: usize = 48;

/// The repeats in one part of the text.
#[derive(Default)]
struct Scan<'a, 'k> {
    lines: Vec<ScannedLine<'a, 'k>>,
    /// The names of the operands of all those lines.
    names: Vec<Range<usize>>,
}

struct ScannedLine<'a, 'k> {
    /// Where its first token is.
    start: usize,
    /// The token after the op.
    next: Checkpoint,
    result: Option<&'a str>,
    /// Where the op's name is.
    op_start: usize,
    op: &'k KnownOp,
    /// Its part of [`Scan::names`].
    names: Range<usize>,
}

impl<'a> OpParser<'a> {
    /// Reads the ops of `block`, up to its end.
    pub(super) fn operations(&mut self, block: Block) -> ParseResult {
        while !self.at_end_of_block() {
            let repeats_before = self.lines.repeat_count;
            let sample_start = self.rest().start;
            let size_before = self.ir.unit_size(self.scope.unit);
            let mut count = 0;
            while count < SAMPLE_OPS && !self.at_end_of_block() {
                self.next_operations(block)?;
                count += 1;
            }
            if self.at_end_of_block() {
                break;
            }
            if self.rest().start > self.scope.reserved_up_to {
                let sample_size = self.ir.unit_size(self.scope.unit).since(size_before);
                self.reserve_ahead(self.rest().start - sample_start, sample_size);
            }
            if self.lines.repeat_count - repeats_before > SAMPLE_OPS / 4 * 3 {
                self.read_with_scans(block)?;
            }
        }
        Ok(())
    }

    /// Makes room for the lines up to the next `}`, taking them to be like the sample. Then the arenas and the table of
    /// names need not be copied as they grow.
    fn reserve_ahead(&mut self, sample_bytes: usize, sample_size: UnitSize) {
        let rest = &self.text().as_bytes()[self.rest()];
        let ahead = &rest[..memchr::memchr(b'}', rest).unwrap_or(rest.len())];
        let line_count = memchr::memchr_iter(b'\n', ahead).count();
        let samples = (line_count / SAMPLE_OPS).min(ahead.len() / sample_bytes);
        if samples >= LEAST_RESERVED_SAMPLES {
            // Room of this size takes no memory until it is used, and passes will want some too.
            self.ir.reserve_like(self.scope.unit, sample_size.times(2 * samples));
            self.scope.reserve((samples + 1) * SAMPLE_OPS);
        }
        self.scope.reserved_up_to = self.rest().start + ahead.len();
    }

    fn at_end_of_block(&self) -> bool {
        matches!(self.peek(), Token::BlockId | Token::RBrace | Token::Eof)
    }

    fn read_with_scans(&mut self, block: Block) -> ParseResult {
        let Some(team) = self.context().threads.enlist() else { return Ok(()) };
        let parts = cut_into_parts(self.text(), self.rest().start);
        let known = Arc::clone(&self.lines.known);
        let parser = self.parser.fork(self.rest().start);
        let is_done = AtomicBool::new(false);
        let scan = |outline: &mut Outline, part: Range<usize>| {
            if is_done.load(Ordering::Relaxed) {
                return Scan::default();
            }
            Scan::of(&mut parser.fork(part.start), part.end, &known, outline)
        };
        let mut outcome = Ok(());
        team.run(parts, Outline::default, scan, |scan| {
            if outcome.is_ok() {
                outcome = self.read_scanned(block, &scan);
            }
            if outcome.is_err() || self.at_end_of_block() {
                is_done.store(true, Ordering::Relaxed);
            }
        });
        outcome
    }

    /// Reads on past the last line of `scan`, unless the block ends first.
    fn read_scanned(&mut self, block: Block, scan: &Scan<'a, '_>) -> ParseResult {
        for line in &scan.lines {
            while self.rest().start < line.start {
                if self.at_end_of_block() {
                    return Ok(());
                }
                self.operation(block)?;
            }
            if self.rest().start > line.start || !line.op.admit(&mut self.parser, self.default_dialect) {
                continue;
            }
            let first_name = self.result_names.len();
            if let Some(name) = line.result {
                self.result_names.push(ResultName { name, count: 1, location: self.location() });
            }
            let location = self.location_at(line.op_start);
            let names = &scan.names[line.names.clone()];
            let op = line.op.repeat(&self.parser, &mut self.scope, self.ir, names, location)?;
            self.rewind(line.next);
            self.finish_operation(op, block, first_name..self.result_names.len())?;
        }
        Ok(())
    }
}

impl<'a, 'k> Scan<'a, 'k> {
    /// Scans the lines that start between the parser's place and `end`.
    fn of(parser: &mut Parser<'a>, end: usize, known: &'k KnownOps, outline: &mut Outline) -> Self {
        // Enough for most parts. Lists that grow on one thread and are freed on another leave much memory unused.
        let line_count = PART_BYTES / 40;
        let mut scan =
            Self { lines: Vec::with_capacity(line_count), names: Vec::with_capacity(2 * line_count) };
        while parser.rest().start < end {
            let start = parser.rest().start;
            if scan.add_line(parser, known, outline).is_none() || parser.at_keyword("loc") {
                parser.resume_at(next_line(parser.text(), start));
            }
        }
        scan
    }

    /// Adds the line at which the parser stands, if it is `%name = ` or nothing, and then a known op.
    fn add_line(
        &mut self,
        parser: &mut Parser<'a>,
        known: &'k KnownOps,
        outline: &mut Outline,
    ) -> Option<()> {
        let start = parser.rest().start;
        let result = parser.at(Token::ValueId).then(|| parser.bump());
        if (result.is_some() && !parser.eat(Token::Equal)) || !parser.at(Token::BareId) {
            return None;
        }
        let op_start = parser.rest().start;
        outline.read(parser)?;
        let op = known.get(&outline.bytes[..])?;
        let first_name = self.names.len();
        self.names.extend_from_slice(&outline.names);
        self.lines.push(ScannedLine {
            start,
            next: parser.checkpoint(),
            result,
            op_start,
            op,
            names: first_name..self.names.len(),
        });
        Some(())
    }
}

/// Cuts the text from `start` on into parts of whole lines.
fn cut_into_parts(text: &str, mut start: usize) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    while parts.len() < PART_COUNT && start < text.len() {
        let end = next_line(text, start + PART_BYTES);
        parts.push(start..end);
        start = end;
    }
    parts
}

/// Where the line after the one with `offset` starts, or else the end of the text.
fn next_line(text: &str, offset: usize) -> usize {
    let rest = text.as_bytes().get(offset..).unwrap_or_default();
    memchr::memchr(b'\n', rest).map_or(text.len(), |length| offset + length + 1)
}
