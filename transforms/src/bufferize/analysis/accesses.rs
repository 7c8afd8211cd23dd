//! The writes and the protected intervals of one alias set, searchable by position.

use std::collections::BTreeSet;

use foldhash::HashMap;

use irdl_ir::List;

use super::program::{OperandId, Point, TensorId};
use super::protected::Interval;
use super::windows::{Cell, Windows};

pub(super) type Write = (Point, OperandId);

#[derive(Default)]
pub(super) struct Accesses {
    pub all: Timeline,
    by_cell: Option<Box<Cells>>,
}

/// The same accesses again, so that one in a cell of `root` does not meet those in its other cells. Thousands
/// of slices may be needed at once.
struct Cells {
    root: TensorId,
    inside: HashMap<Cell, Timeline>,
    outside: Timeline,
}

impl Accesses {
    pub fn len(&self) -> usize {
        self.all.writes.len() + self.all.intervals.len()
    }

    pub fn add(&mut self, windows: &Windows, writes: &[Write], intervals: &[Interval]) {
        self.all.add(writes, intervals);
        if let Some(cells) = &mut self.by_cell {
            return cells.add(windows, writes, intervals);
        }
        let written = writes.iter().filter_map(|write| windows.cell_written(write.1));
        if let Some(Cell { root, .. }) =
            written.chain(intervals.iter().filter_map(|it| windows.cell_read(it.read))).next()
        {
            let cells = Cells { root, inside: HashMap::default(), outside: Timeline::default() };
            self.by_cell.insert(Box::new(cells)).add(windows, &self.all.writes, &self.all.intervals);
        }
    }

    /// The accesses that may overlap one in `cell`.
    fn near(&self, cell: Option<Cell>) -> impl Iterator<Item = &Timeline> {
        match self.by_cell.as_ref().zip(cell).filter(|(cells, cell)| cells.root == cell.root) {
            Some((cells, cell)) => [Some(&cells.outside), cells.inside.get(&cell)],
            None => [Some(&self.all), None],
        }
        .into_iter()
        .flatten()
    }

    /// The first answer of `test` for a read of this set whose interval holds `write`.
    pub fn find_read<T>(
        &self,
        windows: &Windows,
        (position, write): Write,
        mut test: impl FnMut(OperandId) -> Option<T>,
    ) -> Option<T> {
        self.near(windows.cell_written(write)).find_map(|near| near.find_read(position, &mut test))
    }

    /// The first answer of `test` for a write of this set that stands in `interval`.
    pub fn find_write<T>(
        &self,
        windows: &Windows,
        interval: Interval,
        mut test: impl FnMut(OperandId) -> Option<T>,
    ) -> Option<T> {
        self.near(windows.cell_read(interval.read)).find_map(|near| near.find_write(interval, &mut test))
    }
}

impl Cells {
    fn add(&mut self, windows: &Windows, writes: &[Write], intervals: &[Interval]) {
        writes.iter().for_each(|&write| self.timeline(windows.cell_written(write.1)).add(&[write], &[]));
        intervals.iter().for_each(|&it| self.timeline(windows.cell_read(it.read)).add(&[], &[it]));
    }

    fn timeline(&mut self, cell: Option<Cell>) -> &mut Timeline {
        match cell.filter(|cell| cell.root == self.root) {
            Some(cell) => self.inside.entry(cell).or_default(),
            None => &mut self.outside,
        }
    }
}

#[derive(Default)]
pub(super) struct Timeline {
    pub writes: List<Write>,
    pub intervals: List<Interval>,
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

impl Timeline {
    const INDEXED_ABOVE: usize = if cfg!(test) { 4 } else { 32 };

    fn add(&mut self, writes: &[Write], intervals: &[Interval]) {
        self.writes.extend(writes.iter().copied());
        self.intervals.extend(intervals.iter().copied());
        let (writes, intervals) =
            if self.index.is_some() { (writes, intervals) } else { (&self.writes[..], &self.intervals[..]) };
        if self.writes.len() + self.intervals.len() > Self::INDEXED_ABOVE {
            let index = self.index.get_or_insert_default();
            index.writes.extend(writes);
            intervals.iter().for_each(|&interval| index.add_interval(interval));
        }
    }

    pub fn first_write_after(&self, position: Point) -> Option<OperandId> {
        let first = match &self.index {
            Some(index) => index.writes.range((position, LAST)..).next(),
            None => self.writes.iter().filter(|write| write.0 > position).min(),
        };
        first.map(|write| write.1)
    }

    fn find_read<T>(&self, position: Point, test: impl FnMut(OperandId) -> Option<T>) -> Option<T> {
        match &self.index {
            Some(index) => index.protecting(position).find_map(test),
            None => self
                .intervals
                .iter()
                .filter(|it| (it.start..=it.end).contains(&position))
                .map(|it| it.read)
                .find_map(test),
        }
    }

    fn find_write<T>(
        &self,
        Interval { start, end, .. }: Interval,
        test: impl FnMut(OperandId) -> Option<T>,
    ) -> Option<T> {
        match &self.index {
            Some(index) => {
                index.writes.range((start, FIRST)..=(end, LAST)).map(|write| write.1).find_map(test)
            }
            None => self
                .writes
                .iter()
                .filter(|write| (start..=end).contains(&write.0))
                .map(|write| write.1)
                .find_map(test),
        }
    }
}
