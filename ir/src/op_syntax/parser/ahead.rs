//! Reading the functions of a large module on several threads.
//!
//! The text is cut at lines that look like the start of a function, and each piece is read as if it were one.
//! A piece counts only if the one before it ends exactly there, so a wrong guess costs time and changes nothing.
//! Whatever a thread cannot settle alone, such as an error, is left for the main parser to read again.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Located, OpParser};
use crate::storage::{Branching, Parcel, UnitId};
use crate::threads::OPS_PER_TASK;
use crate::*;

/// About as much text as the ops of two tasks take.
const PIECE_BYTES: usize = 160 * OPS_PER_TASK;

/// The ops that a thread has read from the start of a piece.
struct Piece {
    read: Range<usize>,
    /// Where the last token ends, which is where an error about what follows it may point.
    last_token_end: Option<usize>,
    ops: Vec<Parcel>,
    aliased_locations: Vec<(Located, Range<usize>)>,
    expanded_length: u64,
}

impl OpParser<'_> {
    /// Reads at least one op into `block`.
    #[inline]
    pub(super) fn next_operations(&mut self, block: Block) -> ParseResult {
        let rest = self.rest();
        if self.may_read_ahead && !self.at(Token::ValueId) && self.default_dialect == "builtin" {
            self.read_ahead(block);
        }
        if self.rest() == rest { self.operation(block) } else { Ok(()) }
    }

    fn read_ahead(&mut self, block: Block) {
        if self.spelling().trim_matches('"').trim_start_matches("builtin.") == "module" {
            return;
        }
        // One look covers all the text, so that looking stays linear.
        self.may_read_ahead = false;
        if self.rest().len() < 4 * PIECE_BYTES || self.options.keep_names || !self.ir.can_branch() {
            return;
        }
        let cx = self.context();
        let pieces = guess_pieces(self.text().as_bytes(), self.rest().start);
        let Some(team) = (pieces.len() > 1).then(|| cx.threads.enlist()).flatten() else { return };
        let branching = Branching::new(self.ir, None);
        let is_stuck = AtomicBool::new(false);
        let mut read = Vec::new();
        let parser = &self.parser;
        let options = self.options;
        team.run(
            pieces,
            || branching.branch(),
            |ir, range| {
                let is_wanted = !is_stuck.load(Ordering::Relaxed);
                is_wanted
                    .then(|| OpParser::new(parser.fork(range.start), ir, options, UnitId::TOP).piece(range))
            },
            |piece| match piece {
                Some(piece) if read.last().is_none_or(|last: &Piece| last.read.end == piece.read.start) => {
                    read.push(piece)
                }
                _ => is_stuck.store(true, Ordering::Relaxed),
            },
        );
        for piece in read {
            if !self.try_charge(piece.expanded_length) {
                break;
            }
            self.adopt(block, piece);
        }
    }

    /// Reads ops that need nothing from their surroundings, up to the end of `range` or the first that does.
    fn piece(mut self, range: Range<usize>) -> Piece {
        self.may_read_ahead = false;
        self.scope.enter_region();
        let block = self.ir.create_detached_block(UnitId::TOP);
        let expanded = self.expanded_length();
        let mut piece = Piece {
            read: range.start..range.start,
            last_token_end: None,
            ops: Vec::new(),
            aliased_locations: Vec::new(),
            expanded_length: 0,
        };
        while piece.read.end < range.end && self.operation(block).is_ok() {
            let stands_alone =
                |op: &Op| op.regions(self.ir).is_empty() || op.definition(self.ir).is_isolated();
            let is_unrelated = self.scope.is_blank() && !self.has_read_distinct();
            let op = block.last_op(self.ir).filter(|op| is_unrelated && op.result_count(self.ir) == 0);
            let Some(op) = op.filter(stands_alone) else { break };
            piece.last_token_end = Some(self.previous_end());
            piece.ops.push(self.ir.pack(op));
            piece.aliased_locations.append(&mut self.aliased_locations);
            (piece.read.end, piece.expanded_length) = (self.rest().start, self.expanded_length() - expanded);
        }
        piece
    }

    fn adopt(&mut self, block: Block, piece: Piece) {
        let mut adopted = foldhash::HashMap::default();
        for parcel in piece.ops {
            let original = parcel.op;
            let op = self.ir.adopt(self.scope.unit, parcel);
            self.ir.link_op(op, block, None);
            adopted.extend((!piece.aliased_locations.is_empty()).then_some((original, op)));
        }
        self.aliased_locations.extend(piece.aliased_locations.into_iter().map(
            |(located, alias)| match located {
                Located::Op(op) => (Located::Op(adopted.get(&op).copied().unwrap_or(op)), alias),
                Located::Argument(..) => (located, alias),
            },
        ));
        piece.last_token_end.into_iter().for_each(|end| self.resume_at(end));
    }
}

/// Cuts the text from `start` on before lines that open, at the same indentation, like a function or a global.
fn guess_pieces(text: &[u8], start: usize) -> Vec<Range<usize>> {
    let indentation = text[..start].iter().rev().take_while(|&&byte| byte == b' ').count();
    let opens_symbol = |&at: &usize| {
        let line = text.get(at..).unwrap_or_default();
        let line = line.strip_prefix(b"\"").unwrap_or(line);
        let name = &line
            [..line.iter().take_while(|&&byte| byte.is_ascii_lowercase() || b"._".contains(&byte)).count()];
        (name.ends_with(b".func") || name.ends_with(b".global"))
            && text[at - indentation..at].iter().all(|&byte| byte == b' ')
    };
    let next_cut = |cut: &usize| {
        let from = cut + PIECE_BYTES;
        memchr::memchr_iter(b'\n', text.get(from..)?).map(|at| from + at + 1 + indentation).find(opens_symbol)
    };
    let cuts: Vec<usize> = std::iter::successors(Some(start), next_cut).chain([text.len()]).collect();
    cuts.windows(2).map(|cut| cut[0]..cut[1]).collect()
}
