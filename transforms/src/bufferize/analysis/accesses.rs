//! The writes and the protected intervals of one alias set, searchable by position.

use std::collections::BTreeSet;

use super::program::{OperandId, Point};
use super::protected::Interval;

pub(super) type Write = (Point, OperandId);

#[derive(Default)]
pub(super) struct Accesses {
    pub writes: Vec<Write>,
    pub intervals: Vec<Interval>,
    /// Most sets stay so small that going through their lists is quicker.
    index: Option<Box<Index>>,
}

/// An interval is filed under its fork: the position in it with the most trailing zeros. Those that hold a
/// position are then found under one fork per power of two, as a range of starts or of ends.
#[derive(Default)]
struct Index {
    writes: BTreeSet<Write>,
    starts: BTreeSet<(Point, Point, OperandId)>,
    ends: BTreeSet<(Point, Point, OperandId)>,
    /// Bit `n` is set if a fork has `n` trailing zeros.
    levels: u32,
}

const FIRST: OperandId = OperandId(0);
const LAST: OperandId = OperandId(u32::MAX);

impl Index {
    fn add_interval(&mut self, Interval { start, end, read }: Interval) {
        // Positions start at 1.
        let level = ((start.max(1) - 1) ^ end).ilog2();
        let fork = end >> level << level;
        self.levels |= 1 << level;
        self.starts.insert((fork, start, read));
        self.ends.insert((fork, end, read));
    }

    fn protecting(&self, position: Point) -> impl Iterator<Item = OperandId> {
        let levels = (0..u32::BITS).filter(|level| self.levels >> level & 1 == 1);
        levels.flat_map(move |level| {
            let fork = (position >> level | 1) << level;
            let hits = match position < fork {
                true => self.starts.range((fork, 0, FIRST)..=(fork, position, LAST)),
                false => self.ends.range((fork, position, FIRST)..=(fork, Point::MAX, LAST)),
            };
            hits.map(|&(_, _, read)| read)
        })
    }
}

impl Accesses {
    const INDEXED_ABOVE: usize = if cfg!(test) { 4 } else { 32 };

    pub fn len(&self) -> usize {
        self.writes.len() + self.intervals.len()
    }

    pub fn add(&mut self, writes: &[Write], intervals: &[Interval]) {
        self.writes.extend(writes);
        self.intervals.extend(intervals);
        let (writes, intervals) =
            if self.index.is_some() { (writes, intervals) } else { (&self.writes[..], &self.intervals[..]) };
        if self.writes.len() + self.intervals.len() > Self::INDEXED_ABOVE {
            let index = self.index.get_or_insert_default();
            index.writes.extend(writes);
            intervals.iter().for_each(|&interval| index.add_interval(interval));
        }
    }

    /// The first answer of `judge` for a read of this set whose interval holds `position`.
    pub fn find_read<T>(&self, position: Point, judge: impl FnMut(OperandId) -> Option<T>) -> Option<T> {
        match &self.index {
            Some(index) => index.protecting(position).find_map(judge),
            None => self
                .intervals
                .iter()
                .filter(|it| (it.start..=it.end).contains(&position))
                .map(|it| it.read)
                .find_map(judge),
        }
    }

    /// The first answer of `judge` for a write of this set that stands in `interval`.
    pub fn find_write<T>(
        &self,
        Interval { start, end, .. }: Interval,
        judge: impl FnMut(OperandId) -> Option<T>,
    ) -> Option<T> {
        match &self.index {
            Some(index) => {
                index.writes.range((start, FIRST)..=(end, LAST)).map(|write| write.1).find_map(judge)
            }
            None => self
                .writes
                .iter()
                .filter(|write| (start..=end).contains(&write.0))
                .map(|write| write.1)
                .find_map(judge),
        }
    }
}
