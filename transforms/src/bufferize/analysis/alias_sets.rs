//! The sets of tensors that may share a buffer, and the test of whether two of them can be joined.
//!
//! No set has a conflict within itself. So a union can only bring one about between a write of one set and a
//! read of the other, or between the new write and a read of either.
//!
//! Pairs of reads and writes are never listed. Each set keeps its writes and the intervals that its reads protect,
//! searchable by position. The smaller set probes the larger one, and only a write that lies in an interval is
//! handed to the [`ConflictFinder`]. An access is in the smaller set at most a logarithmic number of times, so all
//! tests together take near-linear time.

use foldhash::{HashMap, HashMapExt};
use irdl_ir::List;

use super::accesses::{Accesses, Timeline};
use super::conflicts::ConflictFinder;
use super::program::{Extent, Maker, OperandId, Point, Program, TensorId};
use super::protected::Interval;
use crate::bufferize::interface::Origin;

/// Why an operand cannot be in place.
#[derive(Clone, Copy, Debug)]
pub(super) enum Obstacle {
    Clobbers { read: OperandId, write: OperandId, definition: TensorId },
    ReadOnly(TensorId),
    Race(OperandId),
}

/// Sets of tensors that can be joined, and listed.
#[derive(Default)]
pub(super) struct Partition {
    /// The smaller set is relabelled at each union, so that finding a tensor's set is one lookup.
    labels: Vec<TensorId>,
    sizes: Vec<u32>,
    /// Each set is a ring.
    next: Vec<TensorId>,
}

impl Partition {
    pub fn grow(&mut self, count: usize) {
        let added = self.labels.len() as u32..count as u32;
        self.labels.extend(added.clone().map(TensorId));
        self.next.extend(added.map(TensorId));
        self.sizes.resize(count, 1);
    }

    pub fn label(&self, tensor: TensorId) -> TensorId {
        self.labels[tensor.0 as usize]
    }

    pub fn members(&self, tensor: TensorId) -> impl Iterator<Item = TensorId> {
        std::iter::successors(Some(tensor), move |member| {
            Some(self.next[member.0 as usize]).filter(|&next| next != tensor)
        })
    }

    /// Returns the label that stays and the one that goes, unless the two are one set already.
    pub fn join(&mut self, left: TensorId, right: TensorId) -> Option<(TensorId, TensorId)> {
        let mut labels = [self.label(left), self.label(right)];
        labels.sort_by_key(|label| self.sizes[label.0 as usize]);
        let [gone, kept] = labels;
        if gone == kept {
            return None;
        }
        let mut member = gone;
        while std::mem::replace(&mut self.labels[member.0 as usize], kept) == gone {
            member = self.next[member.0 as usize];
        }
        self.next.swap(gone.0 as usize, kept.0 as usize);
        self.sizes[kept.0 as usize] += self.sizes[gone.0 as usize];
        Some((kept, gone))
    }
}

/// What holds of a set as a whole.
#[derive(Clone, Copy, Default)]
pub(super) struct SetSummary {
    pub is_read: bool,
    pub is_written: bool,
    /// A member that must not be written; a result if there is one, since that outlives a call.
    pub read_only: Option<TensorId>,
    pub race: Option<OperandId>,
    /// The last position at which the contents of a member are needed. A caller may need them for ever.
    pub needed_until: Point,
    /// The two members that are defined first.
    pub earliest: [Option<TensorId>; 2],
}

impl SetSummary {
    fn joined(self, other: Self, program: &Program) -> Self {
        let mut earliest = [self.earliest[0], self.earliest[1], other.earliest[0], other.earliest[1]];
        earliest.sort_by_key(|member| member.map_or(u32::MAX, |member| program[member].position));
        let read_only = [self.read_only, other.read_only].into_iter().flatten();
        Self {
            is_read: self.is_read || other.is_read,
            is_written: self.is_written || other.is_written,
            read_only: read_only.max_by_key(|&member| matches!(program[member].maker, Maker::Op(_))),
            race: self.race.or(other.race),
            needed_until: self.needed_until.max(other.needed_until),
            earliest: [earliest[0], earliest[1]],
        }
    }

    fn written_by(mut self, write: OperandId, program: &Program) -> Self {
        self.is_written = true;
        if self.race.is_none() && program.races(write) {
            self.race = Some(write);
        }
        self
    }
}

#[derive(Default)]
pub(super) struct AliasSets {
    pub partition: Partition,
    /// By label.
    summaries: Vec<SetSummary>,
    /// By label, for the op that is being analysed. The boxes keep the table small enough for the cache.
    pub accesses: HashMap<TensorId, Box<Accesses>>,
    /// Sets only grow, so two that could not be joined never can.
    refused: HashMap<(TensorId, TensorId), Obstacle>,
}

impl AliasSets {
    /// Starts a set for each new tensor, and forgets the accesses of the earlier ones.
    pub fn begin(&mut self, program: &Program, extent: &Extent) {
        self.partition.grow(program.tensors.len());
        self.accesses = HashMap::with_capacity(extent.tensors.len());
        self.refused = HashMap::default();
        self.summaries.extend(extent.tensors.clone().map(TensorId).map(|tensor| SetSummary {
            is_read: program[tensor].is_read,
            read_only:
                matches!(program[tensor].origin, Origin::ReadOnly | Origin::Borrowed).then_some(tensor),
            earliest: [Some(tensor), None],
            ..SetSummary::default()
        }));
        for operand in extent.operands.clone().map(OperandId) {
            let intervals = program.protected_by(operand);
            if let Some(last) = intervals.last() {
                let label = self.partition.label(program[operand].tensor);
                let until = &mut self.summaries[label.0 as usize].needed_until;
                *until = if program[program[operand].op].is_terminator {
                    Point::MAX
                } else {
                    last.end.max(*until)
                };
                self.accesses.entry(label).or_default().add(&program.windows, &[], &intervals);
            }
        }
    }

    pub fn summary(&self, tensor: TensorId) -> SetSummary {
        self.summaries[self.partition.label(tensor).0 as usize]
    }

    pub fn join(&mut self, program: &Program, left: TensorId, right: TensorId) {
        let Some((kept, gone)) = self.partition.join(left, right) else { return };
        self.summaries[kept.0 as usize] =
            self.summaries[kept.0 as usize].joined(self.summaries[gone.0 as usize], program);
        if let Some(mut smaller) = self.accesses.remove(&gone) {
            let larger = self.accesses.entry(kept).or_default();
            if larger.len() < smaller.len() {
                std::mem::swap(larger, &mut smaller);
            }
            larger.add(&program.windows, &smaller.all.writes, &smaller.all.intervals);
        }
    }

    /// Gives an operand its own buffer.
    pub fn place(&mut self, program: &Program, operand: OperandId) {
        let facts = &program[operand];
        facts.aliases.iter().for_each(|&(alias, _)| self.join(program, facts.tensor, alias));
        if facts.writes {
            let label = self.partition.label(facts.tensor);
            self.summaries[label.0 as usize] = self.summary(label).written_by(operand, program);
            self.accesses.entry(label).or_default().add(
                &program.windows,
                &[(program[facts.op].enter, operand)],
                &[],
            );
        }
    }

    /// The sets that [`Self::place`] would join.
    pub fn joined_by(&self, program: &Program, operand: OperandId) -> List<TensorId> {
        let aliases = program[operand].aliases.iter().map(|alias| alias.0);
        let mut labels: List<TensorId> =
            aliases.chain([program[operand].tensor]).map(|it| self.partition.label(it)).collect();
        labels.sort_unstable();
        let mut previous = None;
        labels.retain(|&label| previous.replace(label) != Some(label));
        labels
    }

    /// What stands in the way of [`Self::place`] for the sets as wholes.
    pub fn general_obstacle(
        &self,
        program: &Program,
        operand: OperandId,
        labels: &[TensorId],
        checks_races: bool,
    ) -> Option<Obstacle> {
        let joined =
            labels.iter().map(|&label| self.summary(label)).reduce(|all, next| all.joined(next, program))?;
        let joined = if program[operand].writes { joined.written_by(operand, program) } else { joined };
        if let Some(read_only) = joined.read_only
            && joined.is_written
        {
            return Some(Obstacle::ReadOnly(read_only));
        }
        // A race on contents that nobody reads does no harm.
        if checks_races && joined.is_read { joined.race.map(Obstacle::Race) } else { None }
    }

    /// A read that a write would clobber after [`Self::place`].
    pub fn clobbered_read(
        &mut self,
        finder: &mut ConflictFinder<'_>,
        operand: OperandId,
        labels: &[TensorId],
    ) -> Option<Obstacle> {
        let program = finder.program;
        let sets: List<(TensorId, &Accesses)> =
            labels.iter().filter_map(|&label| Some((label, &**self.accesses.get(&label)?))).collect();
        if program[operand].writes {
            let position = program[program[operand].op].enter;
            let own = sets.iter().find_map(|(_, set)| {
                set.find_read(&program.windows, (position, operand), |read| {
                    conflict_between(finder, read, operand)
                })
            });
            if own.is_some() {
                return own;
            }
        }
        if program.is_exclusive(operand) {
            let op = &program[program[operand].op];
            let span = Interval { start: op.enter, end: op.leave, read: operand };
            let inner = sets.iter().find_map(|(_, set)| {
                set.find_write(&program.windows, span, |write| conflict_between(finder, operand, write))
            });
            if inner.is_some() {
                return inner;
            }
        }
        for (index, &(left, left_set)) in sets.iter().enumerate() {
            for &(right, right_set) in &sets[..index] {
                let obstacle = self
                    .refused
                    .get(&(left, right))
                    .copied()
                    .or_else(|| conflict_across(finder, left_set, right_set));
                if let Some(obstacle) = obstacle {
                    self.refused.insert((left, right), obstacle);
                    return Some(obstacle);
                }
            }
        }
        None
    }
}

pub(super) fn conflict_between(
    finder: &mut ConflictFinder<'_>,
    read: OperandId,
    write: OperandId,
) -> Option<Obstacle> {
    finder.clobbered_tensor(read, write).map(|definition| Obstacle::Clobbers { read, write, definition })
}

/// A conflict between a write of one set and a read of the other.
fn conflict_across(finder: &mut ConflictFinder<'_>, left: &Accesses, right: &Accesses) -> Option<Obstacle> {
    let (smaller, larger) = if left.len() < right.len() { (left, right) } else { (right, left) };
    let Timeline { writes, intervals, .. } = &smaller.all;
    let windows = &finder.program.windows;
    let own_writes = writes
        .iter()
        .find_map(|&write| larger.find_read(windows, write, |read| conflict_between(finder, read, write.1)));
    if larger.all.writes.is_empty() {
        return own_writes;
    }
    own_writes.or_else(|| {
        intervals
            .iter()
            .find_map(|&it| larger.find_write(windows, it, |write| conflict_between(finder, it.read, write)))
    })
}
