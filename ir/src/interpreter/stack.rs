//! The stack: which buffers are on it, how many bytes they take, and whether it grows in a loop.
//!
//! Compiled code gives stack memory back only where a function or a `memref.alloca_scope` ends. A loop is
//! lowered to branches, so this takes 1 KiB more in each iteration:
//!
//! ```text
//! scf.for %i = %c0 to %n step %c1 {
//!   %scratch = memref.alloca() : memref<128xi64>
//! }
//! ```
//!
//! A run with a small `%n` would never meet the limit. But it shows the fault all the same: an op allocates
//! while its own earlier buffer is still there, in the same scope. [`Growth`] counts those bytes. Loops with
//! constant bounds are an exception: every run takes as much as this one, so a small pile does no harm.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::data::Buffer;
use crate::context::Location;
use crate::interfaces::{AnyFunctionLike, AnyLoopLike, AnyRegionBranch};
use crate::storage::{Block, Ir, Op, Use};

/// The stack pointer stays a multiple of this.
const ALIGNMENT: u64 = 16;

/// What one op may pile up in loops with constant bounds.
const HARMLESS_BYTES: u64 = 64 << 10;

#[derive(Default)]
pub struct Stack {
    entries: Vec<Entry>,
    /// The position of the first entry of the innermost scope.
    scope_start: usize,
    /// The position of each op's latest entry.
    latest: HashMap<Option<Op>, usize>,
    /// For each op that has allocated twice in a scope, whether the loops around it are bounded.
    is_bounded: HashMap<Op, bool>,
    pub bytes: u64,
    pub growth: Growth,
}

struct Entry {
    buffer: Rc<Buffer>,
    op: Option<Op>,
    /// The position of the same op's entry before this one.
    previous: Option<usize>,
    /// How many bytes the op has taken in this scope, with this buffer.
    pile: u64,
}

/// What loops have piled up on the stack, summed over a run.
#[derive(Clone, Copy, Default)]
pub struct Growth {
    pub bytes: u64,
    /// The op that last added to it.
    pub location: Option<Location>,
}

/// What a buffer of `size` bytes takes on the stack.
pub fn slot_size(size: usize) -> u64 {
    (size as u64).max(1).next_multiple_of(ALIGNMENT)
}

impl Stack {
    pub fn push(&mut self, ir: &Ir, buffer: Rc<Buffer>, op: Option<Op>) {
        let size = slot_size(buffer.size);
        let previous = self.latest.insert(op, self.entries.len());
        let mut pile = size;
        if let Some(position) = previous.filter(|&position| position >= self.scope_start) {
            pile += self.entries[position].pile;
            let is_bounded = |op: Op| *self.is_bounded.entry(op).or_insert_with(|| has_bounded_loops(ir, op));
            if pile > HARMLESS_BYTES || !op.is_some_and(is_bounded) {
                self.growth = Growth { bytes: self.growth.bytes + size, location: Some(buffer.location) };
            }
        }
        self.bytes += size;
        self.entries.push(Entry { buffer, op, previous, pile });
    }

    /// Opens a scope, and returns what [`Stack::close_scope`] needs to go back to the one around it.
    #[inline]
    pub fn open_scope(&mut self) -> usize {
        std::mem::replace(&mut self.scope_start, self.entries.len())
    }

    /// Closes the innermost scope, and returns its buffers.
    #[inline]
    pub fn close_scope(&mut self, outer_start: usize) -> Vec<Rc<Buffer>> {
        let start = std::mem::replace(&mut self.scope_start, outer_start);
        let mut buffers = Vec::new();
        for Entry { buffer, op, previous, .. } in self.entries.drain(start..).rev() {
            match previous {
                Some(position) => self.latest.insert(op, position),
                None => self.latest.remove(&op),
            };
            self.bytes -= slot_size(buffer.size);
            buffers.push(buffer);
        }
        buffers
    }
}

/// Whether the program's text limits how often the loops around `op` repeat.
fn has_bounded_loops(ir: &Ir, op: Op) -> bool {
    let mut inner = op;
    while let Some(parent) = inner.parent(ir) {
        if inner.block(ir).is_none_or(|block| is_on_cycle(ir, block)) {
            return false;
        }
        let Some(branching) = parent.cast::<AnyRegionBranch>(ir) else {
            return parent.is::<AnyFunctionLike>(ir);
        };
        let repeats = inner.parent_region(ir).is_some_and(|region| branching.repeats(ir, region));
        let has_limit = parent.cast::<AnyLoopLike>(ir).is_some_and(|it| it.trip_count(ir).most.is_some());
        if repeats && !has_limit && !has_constant_bounds(ir, branching) {
            return false;
        }
        inner = parent;
    }
    true
}

/// Whether branches lead from `block` back to it.
fn is_on_cycle(ir: &Ir, block: Block) -> bool {
    let mut seen = HashSet::default();
    let mut pending: Vec<Block> = block.predecessors(ir).collect();
    while let Some(earlier) = pending.pop() {
        if earlier == block {
            return true;
        }
        if seen.insert(earlier) {
            pending.extend(earlier.predecessors(ir));
        }
    }
    false
}

/// An operand of a loop or of its terminators is either carried round, or steers the loop.
fn has_constant_bounds(ir: &Ir, op: AnyRegionBranch) -> bool {
    let flows = op.flows(ir);
    let is_carried = |operand: Use| flows.iter().any(|flow| flow.sources.index_of(operand).is_some());
    let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
    let terminators = blocks.filter_map(|block| block.last_op(ir)).filter(|last| last.regions(ir).is_empty());
    let mut operands = terminators.chain([*op]).flat_map(|op| op.operand_uses(ir));
    operands.all(|operand| is_carried(operand) || operand.value(ir).constant(ir).is_some())
}
