//! The stretches of the program in which a write could spoil an operand. They may hold more than the
//! conflicts, but never fewer.

use irdl_ir::List;

use super::program::{Maker, OperandId, Point, Program};
use crate::bufferize::interface::Schedule;

/// The positions `start..=end`, which `read` protects.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) struct Interval {
    pub start: Point,
    pub end: Point,
    pub read: OperandId,
}

impl Program {
    /// Whether the op works in the operand's buffer in ways that the analysis does not see: through a
    /// region's argument, or beside another destination. No other write within the op may share it.
    pub fn is_exclusive(&self, operand: OperandId) -> bool {
        let op = &self[self[operand].op];
        self[operand].writes && op.model.is_some() && (op.write_count > 1 || op.leave > op.enter + 3)
    }

    /// How far an operand must keep the contents that were defined at `defined`: to the end of its op, or of
    /// the outermost loop that holds the op but not the definition. Also the stretches on the way that are
    /// other branches than its own.
    pub fn lifetime(&self, read: OperandId, defined: Point) -> (Point, List<(Point, Point)>) {
        let mut end = self[self[read].op].leave;
        let mut other_branches = List::new();
        for block in self.blocks_around(self[read].op) {
            let cycles = std::iter::successors(self[block].cycle, |&cycle| self.cycles[cycle].outer)
                .map(|cycle| &self.cycles[cycle]);
            if let Some(outermost) = cycles.take_while(|cycle| cycle.start > defined).last() {
                (end, other_branches) = (outermost.end, List::new());
            }
            let parent = &self[self[block].parent];
            match parent.schedule {
                _ if parent.enter < defined => break,
                Schedule::Repeated | Schedule::Parallel => {
                    (end, other_branches) = (parent.leave, List::new())
                }
                _ if self[block].region_start > parent.enter + 1 => {
                    other_branches.push((parent.enter, self[block].region_start))
                }
                _ => {}
            }
        }
        (end, other_branches)
    }

    /// A write stands at the position where its op is entered.
    pub fn protected_by(&self, read: OperandId) -> List<Interval> {
        let mut intervals = List::new();
        let op = self[read].op;
        let mut protect = |start, end| intervals.push(Interval { start, end, read });
        let definitions = &self[self[read].tensor].definitions;
        let Some(first) =
            definitions.first().map(|&first| &self[first]).filter(|_| self.needs_contents(read))
        else {
            if self.is_exclusive(read) {
                protect(self[op].enter, self[op].leave);
            }
            return intervals;
        };
        let mut start = first.position;
        if let Maker::Op(maker) = first.maker
            && self[maker].write_count > 0
        {
            protect(self[maker].enter, self[maker].enter);
        }
        let holders = self.blocks_around(op).take_while(|_| self[self[read].tensor].may_be_written_by_holder);
        for around in holders.map(|block| &self[self[block].parent]) {
            if around.enter < start && around.write_count > 0 {
                protect(around.enter, around.enter);
            }
        }
        let (end, other_branches) = self.lifetime(read, start);
        for &(before, after) in other_branches.iter().rev() {
            protect(std::mem::replace(&mut start, after), before);
        }
        // Only in a graph region or in dead code can a use come before its definition.
        protect(start.min(self[op].enter), end);
        intervals
    }
}
