//! The intervals of the program in which a write could clobber an operand.
//!
//! ```mlir
//! %a = linalg.fill ...             // the interval starts at the definition,
//! scf.for ... {
//!   tensor.extract %a[%i]          // reaches past the read,
//! }                                // and ends with the loop, since the read comes again
//! ```
//!
//! The intervals are only a filter, which spares [`ConflictFinder`](super::conflicts::ConflictFinder) most pairs of
//! reads and writes. They may hold writes that are no conflict, but must hold every one that is. The tests in
//! `oracle` check that against a search through all pairs.

use irdl_ir::List;

use super::program::{Maker, OperandId, Point, Program};

/// The positions `start..=end`, which `read` protects.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) struct Interval {
    pub start: Point,
    pub end: Point,
    pub read: OperandId,
}

/// For how long an operand needs the contents that a definition gave it.
pub(super) struct LiveRange {
    /// The end of its op, or of the outermost loop that holds the op but not the definition.
    pub end: Point,
    /// The stretches on the way that are other branches than its own, the last first.
    other_branches: List<(Point, Point)>,
}

impl Program {
    /// Whether the op works in the operand's buffer in ways that the analysis does not see: through a
    /// region's argument, or beside another destination. No other write within the op may share it.
    pub fn is_exclusive(&self, operand: OperandId) -> bool {
        let op = &self[self[operand].op];
        // One block takes one position, so the op then holds more blocks, or an op that touches tensors.
        let has_tensors_inside = op.leave > op.enter + 3;
        self[operand].writes && op.model.is_some() && (op.write_count > 1 || has_tensors_inside)
    }

    pub fn live_range(&self, read: OperandId, defined: Point) -> LiveRange {
        let until = |end: Point| LiveRange { end, other_branches: List::new() };
        let mut range = until(self[self[read].op].leave);
        for block in self.blocks_around(self[read].op) {
            if let Some(outermost) = self.cycles_around(block).take_while(|it| it.start > defined).last() {
                range = until(outermost.end);
            }
            let start = self[block].start;
            if let Some(end) = self[block].last_way_in.filter(|&end| defined <= end && end + 1 < start) {
                range.other_branches.push((end, start));
            }
            let parent = &self[self[block].parent];
            if parent.enter < defined {
                break;
            }
            if parent.repeats() {
                range = until(parent.leave);
            } else if self[block].region_start > parent.enter + 1 {
                range.other_branches.push((parent.enter, self[block].region_start));
            }
        }
        range
    }

    /// The intervals of one operand, in order. A write stands at the position where its op is entered.
    pub fn protected_by(&self, read: OperandId) -> List<Interval> {
        let mut intervals = List::new();
        let mut protect = |start, end| intervals.push(Interval { start, end, read });
        let op = self[read].op;
        let tensor = &self[self[read].tensor];
        if tensor.definitions.is_empty() || !self.needs_contents(read) {
            if self.is_exclusive(read) {
                protect(self[op].enter, self[op].leave);
            }
            return intervals;
        }
        let definition = &self[tensor.definitions[0]];
        let mut start = definition.position;

        // Two kinds of write stand before the definition and still come after it: another destination of the
        // defining op, and the write of an op around the read.
        if let Maker::Op(maker) = definition.maker
            && self[maker].write_count > 0
        {
            protect(self[maker].enter, self[maker].enter);
        }
        if tensor.may_be_written_by_holder {
            for around in self.blocks_around(op).map(|block| &self[self[block].parent]) {
                if around.enter < start && around.write_count > 0 {
                    protect(around.enter, around.enter);
                }
            }
        }

        let range = self.live_range(read, start);
        for &(before, after) in range.other_branches.iter().rev() {
            protect(start, before);
            start = after;
        }
        // Only in a graph region or in dead code can a use come before its definition.
        protect(start.min(self[op].enter), range.end);
        intervals
    }
}
