//! Reading the functions of a large module on several threads.
//!
//! Where an op ends is known only once it is read. So this guesses: it cuts the text into pieces before lines that
//! start with the name of a symbol op, and has a thread read each piece as if an op began there.
//!
//! ```text
//! func.func @a() { ... }    // piece 1, which is known to start at an op
//! func.func @b() { ... }    // piece 2, which counts only if piece 1 ends exactly here
//! ```
//!
//! The IR and the errors are always those that one thread would give, for three reasons:
//!
//! - The first piece starts at an op, and each later one is kept only if the one before it ends where it starts. So
//!   every kept piece starts at an op. A wrong guess costs time and changes nothing.
//! - A thread keeps only ops that read the same wherever they stand: they neither define nor use a value or a block
//!   outside themselves, and hold no `distinct` attribute. It knows the aliases that were defined before the first
//!   piece, and stops at the definition of another.
//! - A thread reports no error. It stops before the op that it cannot read or keep, and the main parser goes on
//!   from there.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use super::repeated::RepeatedLines;
use super::{LocationOwner, OpParser};
use crate::context::Context;
use crate::definition::{OpDefinition, traits};
use crate::storage::tasks::OPS_PER_TASK;
use crate::storage::{Block, ForkPoint, Ir, Op, PackedOp, UnitId};
use crate::text::{ParseResult, Token};

/// About as much text as the ops of two tasks take.
const PIECE_BYTES: usize = 160 * OPS_PER_TASK;

/// The ops that a thread has read from the start of a piece.
struct Piece {
    read: Range<usize>,
    /// Where the last token ends, which is where an error about what follows it may point.
    last_token_end: Option<usize>,
    ops: Vec<PackedOp>,
    aliased_locations: Vec<(LocationOwner, Range<usize>)>,
    /// The length of the text that its uses of aliases stand for, which counts against a limit.
    expanded_length: u64,
}

impl OpParser<'_> {
    /// Reads at least one op into `block`.
    #[inline]
    pub(super) fn next_operations(&mut self, block: Block) -> ParseResult {
        let rest = self.rest();
        // The threads start out with the default dialect of a module, and keep no op that has results.
        if self.may_read_ahead && !self.at(Token::ValueId) && self.default_dialect == "builtin" {
            self.read_ahead(block);
        }
        if self.rest() == rest { self.operation(block) } else { Ok(()) }
    }

    fn read_ahead(&mut self, block: Block) {
        // The functions are inside this op, so the time to try comes with the first of them.
        let next = self.definition_called(self.spelling().trim_matches('"'));
        if next.is_some_and(has_trait::<traits::SymbolTable>) {
            return;
        }
        // One try covers all the text. More of them would make reading quadratic.
        self.may_read_ahead = false;
        if self.rest().len() < 4 * PIECE_BYTES || self.options.keep_names || !self.ir.can_fork() {
            return;
        }
        for piece in self.read_pieces() {
            if !self.try_charge(piece.expanded_length) {
                break;
            }
            self.adopt(block, piece);
        }
    }

    /// The pieces from here on, as far as each starts where the one before it ends.
    fn read_pieces(&self) -> Vec<Piece> {
        let cx = self.context();
        let ranges = guess_pieces(cx, self.text(), self.rest().start);
        if ranges.len() < 2 {
            return Vec::new();
        }
        let Some(team) = cx.threads.enlist() else { return Vec::new() };
        let fork_point = ForkPoint::new(self.ir, None);
        let parser = &self.parser;
        let options = self.options;
        // After a gap, no later piece can be kept, so none needs to be read.
        let has_gap = AtomicBool::new(false);
        // A thread keeps the lines that it has read from one piece to the next.
        let start = || (fork_point.fork(), RepeatedLines::default());
        let read = |(ir, lines): &mut (Ir, RepeatedLines), range: Range<usize>| {
            if has_gap.load(Ordering::Relaxed) {
                return None;
            }
            let mut reader = OpParser::new(parser.fork(range.start), ir, options, UnitId::TOP);
            reader.lines = std::mem::take(lines);
            let piece = reader.piece(range);
            *lines = reader.lines;
            Some(piece)
        };
        let mut pieces: Vec<Piece> = Vec::new();
        let keep = |piece: Option<Piece>| match piece {
            Some(piece) if pieces.last().is_none_or(|last| last.read.end == piece.read.start) => {
                pieces.push(piece)
            }
            _ => has_gap.store(true, Ordering::Relaxed),
        };
        team.run(ranges, start, read, keep);
        pieces
    }

    /// Reads ops that need nothing from their surroundings, up to the end of `range` or the first that does.
    fn piece(&mut self, range: Range<usize>) -> Piece {
        self.may_read_ahead = false;
        self.scope.enter_region();
        let block = self.ir.create_detached_block(UnitId::TOP);
        let expanded_before = self.expanded_length();
        let mut piece = Piece {
            read: range.start..range.start,
            last_token_end: None,
            ops: Vec::new(),
            aliased_locations: Vec::new(),
            expanded_length: 0,
        };
        while piece.read.end < range.end && self.operation(block).is_ok() {
            let Some(op) = block.last_op(self.ir).filter(|&op| self.is_self_contained(op)) else { break };
            piece.read.end = self.rest().start;
            piece.last_token_end = Some(self.previous_end());
            piece.ops.push(self.ir.pack(op));
            piece.aliased_locations.append(&mut self.aliased_locations);
            piece.expanded_length = self.expanded_length() - expanded_before;
        }
        piece
    }

    /// Whether the op that was just read has no tie to its surroundings, and can be moved to another [`Ir`].
    fn is_self_contained(&self, op: Op) -> bool {
        self.scope.is_blank()
            && !self.has_read_distinct()
            && op.result_count(self.ir) == 0
            && (op.regions(self.ir).is_empty() || op.definition(self.ir).is_isolated())
    }

    /// Appends the ops of a piece to `block`, and skips their text.
    fn adopt(&mut self, block: Block, piece: Piece) {
        // The outermost ops get new handles here. Those inside them keep theirs.
        let mut new_handles = foldhash::HashMap::default();
        for packed_op in piece.ops {
            let original = packed_op.op;
            let op = self.ir.adopt(self.scope.unit, packed_op);
            self.ir.link_op(op, block, None);
            if !piece.aliased_locations.is_empty() {
                new_handles.insert(original, op);
            }
        }
        for (mut owner, alias) in piece.aliased_locations {
            if let LocationOwner::Op(op) = owner
                && let Some(&adopted) = new_handles.get(&op)
            {
                owner = LocationOwner::Op(adopted);
            }
            self.aliased_locations.push((owner, alias));
        }
        if let Some(end) = piece.last_token_end {
            self.resume_at(end);
        }
    }
}

/// Cuts the text from `start` on before lines that seem to open a symbol op, at the indentation of the first.
fn guess_pieces(cx: &Context, text: &str, start: usize) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let indentation = bytes[..start].iter().rev().take_while(|&&byte| byte == b' ').count();
    let next_cut = |mut from: usize| loop {
        from += memchr::memchr(b'\n', bytes.get(from..)?)? + 1;
        // A symbol's line has its `@name` or, in the generic form, a `{`. That skips most others at once.
        let mark = from + memchr::memchr2(b'@', b'{', &bytes[from..])?;
        let line = memchr::memrchr(b'\n', &bytes[from..mark]).map_or(from, |at| from + at + 1);
        if opens_symbol(cx, &text[line..], indentation) {
            return Some(line + indentation);
        }
        from = mark;
    };
    let mut pieces = Vec::new();
    let mut piece_start = start;
    while let Some(cut) = next_cut(piece_start + PIECE_BYTES) {
        pieces.push(piece_start..cut);
        piece_start = cut;
    }
    pieces.push(piece_start..text.len());
    pieces
}

/// Whether `text` starts with exactly `indentation` spaces and then the name of a symbol op, in either form.
fn opens_symbol(cx: &Context, text: &str, indentation: usize) -> bool {
    if text.bytes().take(indentation + 1).take_while(|&byte| byte == b' ').count() != indentation {
        return false;
    }
    let text = &text[indentation..];
    let text = text.strip_prefix('"').unwrap_or(text);
    let length =
        text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte)).count();
    length > 0 && cx.op_definition(&text[..length]).is_some_and(has_trait::<traits::Symbol>)
}

/// Whether ops of this kind have one of the built-in traits.
fn has_trait<T: traits::OpTrait>(definition: &OpDefinition) -> bool {
    definition.flags.contains(T::FLAGS)
}
