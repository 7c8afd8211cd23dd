//! Whether one write, made in place, would spoil one operand that may share its buffer.

use foldhash::{HashMap, HashSet};
use irdl_dialects::mixed::Mixed;
use irdl_dialects::slice::Slice;
use irdl_ir::prelude::*;

use super::program::{BlockId, Maker, OpId, OperandId, Point, Program, TensorId};
use crate::bufferize::interface::{Schedule, Subset};

/// Where the paths back from a tensor, through the operands that it aliases, end. The worst one counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trace {
    /// At another whole buffer, which is either the same memory or none of it.
    Unrelated,
    Found,
    Lost,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Goal {
    Equivalent(TensorId),
    SubsetOf(OpId),
}

pub(super) struct Judge<'a> {
    ir: &'a Ir,
    pub program: &'a Program,
    /// The exclusive operands that are in place, or being decided.
    pub claims: HashSet<OperandId>,
    dominance: Dominance,
    traces: HashMap<(TensorId, Goal), Trace>,
}

impl<'a> Judge<'a> {
    pub fn new(ir: &'a Ir, program: &'a Program) -> Self {
        Self {
            ir,
            program,
            claims: HashSet::default(),
            dominance: Dominance::new(),
            traces: HashMap::default(),
        }
    }

    /// The tensor whose contents `write` would spoil before `read` needs them.
    pub fn spoiled(&mut self, read: OperandId, write: OperandId) -> Option<TensorId> {
        let program = self.program;
        let reader = program[read].op;
        let writer = program[write].op;
        let tensor = program[read].tensor;
        if program.windows.are_disjoint(read, write) {
            return None;
        }
        if read != write && program.holds(reader, writer) && self.claims.contains(&read) {
            return Some(tensor);
        }
        let definitions = &program[tensor].definitions;
        let defined = program[*definitions.first().filter(|_| program.needs_contents(read))?].position;
        let spoiled = definitions.iter().copied().find(|&definition| self.can_follow(definition, write))?;
        let is_harmless_once = |judge: &mut Self| {
            read == write
                || !judge.can_precede(writer, reader)
                || judge.is_elementwise(read, write)
                || program.windows.is_overwritten(read, write)
        };
        if !self.comes_around(write, read, defined) && is_harmless_once(self) {
            return None;
        }
        let is_excused = program[reader]
            .model
            .is_some_and(|model| model.tolerates(self.ir, program[read].place, program[write].place));
        (!is_excused && !self.puts_back(read, write) && !self.are_matching_subsets(read, write))
            .then_some(spoiled)
    }

    /// Whether `write` can run after `definition` exists, and is not what makes it.
    fn can_follow(&self, definition: TensorId, write: OperandId) -> bool {
        let program = self.program;
        let writer = program[write].op;
        match program[definition].maker {
            Maker::Op(maker) if maker == writer => {
                !matches!(&program[write].aliases[..], [(only, _)] if *only == definition)
            }
            Maker::Op(maker) if program.holds(writer, maker) => true,
            _ => program[writer].enter > program[definition].position,
        }
    }

    /// Whether `writer` can run before `reader` has finished, within one pass through the block that holds both.
    fn can_precede(&self, writer: OpId, reader: OpId) -> bool {
        let program = self.program;
        if program.holds(writer, reader) || program.holds(reader, writer) {
            return true;
        }
        let start = program[writer].enter;
        let nearest =
            program.blocks_around(reader).find(|&block| program.holds(program[block].parent, writer));
        nearest.is_some_and(|block| (program[block].start..program[reader].enter).contains(&start))
    }

    /// Whether control can get from `write` to `read` by a branch or by a loop's next run, without passing
    /// `defined` again.
    fn comes_around(&mut self, write: OperandId, read: OperandId, defined: Point) -> bool {
        let program = self.program;
        let writer = program[write].op;
        for block in program.blocks_around(program[read].op) {
            let parent = program[block].parent;
            if !program[block].successors.is_empty() || program[block].start > program[block].region_start {
                let beside = program
                    .blocks_around(writer)
                    .find(|&other| program[other].region_start == program[block].region_start);
                if beside.is_some_and(|from| {
                    self.has_path(from, block, defined, program.lifetime(read, defined).0)
                }) {
                    return true;
                }
            }
            if program[parent].enter < defined {
                break;
            }
            if matches!(program[parent].schedule, Schedule::Repeated | Schedule::Parallel)
                && program.holds(parent, writer)
            {
                return true;
            }
        }
        false
    }

    /// Whether branches lead from the end of `from` to `to` through blocks that start in `after..=end`.
    fn has_path(&mut self, from: BlockId, to: BlockId, after: Point, end: Point) -> bool {
        let program = self.program;
        let mut pending = program[from].successors.to_vec();
        let mut seen = HashSet::default();
        while let Some(block) = pending.pop() {
            if program[block].start > after && program[block].start <= end && seen.insert(block) {
                if self.dominance.block_dominates(self.ir, program[block].block, program[to].block) {
                    return true;
                }
                pending.extend(&program[block].successors);
            }
        }
        false
    }

    /// One op may read and write one buffer if it goes element by element, and both see it alike.
    fn is_elementwise(&mut self, read: OperandId, write: OperandId) -> bool {
        let lie_alike = self.program.windows.is_written_as_it_lies(self.program[read].tensor, write);
        let read = &self.program[read];
        let write = &self.program[write];
        read.op == write.op
            && self.program[read.op]
                .model
                .is_some_and(|model| model.is_elementwise(self.ir, read.place, write.place))
            && (lie_alike
                || self.leads_to(read.tensor, Goal::Equivalent(write.tensor))
                || self.leads_to(write.tensor, Goal::Equivalent(read.tensor)))
    }

    /// Whether `write` inserts what `read` shows, at the place where its window says that it already is.
    fn puts_back(&self, read: OperandId, write: OperandId) -> bool {
        let program = self.program;
        let tensor = program[read].tensor;
        let definitions = &program[program[read].tensor].definitions;
        [tensor].into_iter().chain(definitions.first().copied().filter(|_| definitions.len() == 1)).any(|shown| {
            program.windows.is_written_as_it_lies(shown, write)
                && matches!(self.subset(program[write].op), Some(&Subset::Insertion { source, destination, slice: Some(_) })
                    if destination == program[write].place && source.value(self.ir) == program[shown].value)
        })
    }

    /// An insertion does not read the part that it overwrites, and changes nothing if what it inserts was
    /// computed in that very part.
    fn are_matching_subsets(&mut self, read: OperandId, write: OperandId) -> bool {
        let read = &self.program[read];
        let write = &self.program[write];
        let overwrites_it = matches!(self.subset(read.op), Some(&Subset::Insertion { destination, .. }) if destination == read.place)
            && self.leads_to(write.tensor, Goal::SubsetOf(read.op));
        overwrites_it
            || (matches!(self.subset(write.op), Some(&Subset::Insertion { source, destination, .. })
                    if destination == write.place && source.value(self.ir) == read.place.value(self.ir))
                && self.leads_to(read.tensor, Goal::SubsetOf(write.op)))
    }

    fn subset(&self, op: OpId) -> Option<&'a Subset> {
        self.program.subset(self.ir, op)
    }

    /// Where a path ends at `tensor`, unless it goes on.
    fn end_of_path(&self, tensor: TensorId, goal: Goal, insertion: Option<&Subset>) -> Option<Trace> {
        let program = self.program;
        let ir = self.ir;
        let facts = &program[tensor];
        let maker = if let Maker::Op(maker) = facts.maker { Some(maker) } else { None };
        let is_leaf = maker.is_none()
            || facts.sources.is_empty()
            || facts.sources.iter().any(|&source| program[source].tensor >= tensor);
        match (goal, insertion) {
            (Goal::Equivalent(wanted), _) if tensor == wanted => Some(Trace::Found),
            (Goal::Equivalent(wanted), _) => {
                let shape = |tensor: TensorId| {
                    program[tensor].value.ty(ir).cast::<ShapedType>(ir).and_then(|ty| ty.shape(ir))
                };
                let keeps_places = |&source: &OperandId| {
                    let shapes = shape(tensor).zip(shape(program[source].tensor));
                    program.is_stated_equivalent(source, tensor)
                        && shapes.is_none_or(|(left, right)| shapes_compatible(left, right))
                };
                let stops = is_leaf || tensor < wanted || !facts.sources.iter().all(keeps_places);
                stops.then_some(if facts.may_be_slice { Trace::Lost } else { Trace::Unrelated })
            }
            (_, Some(Subset::Insertion { destination, slice: inserted, .. })) => {
                let whole = destination.value(ir);
                let matches = match (inserted, maker.and_then(|maker| self.subset(maker))) {
                    (None, _) => maker.is_some() && facts.value == whole,
                    (Some(inserted), Some(Subset::Extraction { source, slice })) => {
                        source.value(ir) == whole && are_same_slices(ir, slice, inserted)
                    }
                    _ => false,
                };
                let is_too_early = program.tensor_ids.get(whole).is_none_or(|&whole| tensor <= whole);
                if matches { Some(Trace::Found) } else { (is_leaf || is_too_early).then_some(Trace::Lost) }
            }
            _ => Some(Trace::Lost),
        }
    }

    /// Results are kept, since a long chain is asked about from each of its links.
    fn leads_to(&mut self, start: TensorId, goal: Goal) -> bool {
        let program = self.program;
        let insertion = if let Goal::SubsetOf(op) = goal { self.subset(op) } else { None };
        if let Some(end) = self.end_of_path(start, goal, insertion) {
            return end == Trace::Found;
        }
        let mut pending = vec![start];
        while let Some(&tensor) = pending.last() {
            let waiting = pending.len();
            let mut worst = Trace::Unrelated;
            if !self.traces.contains_key(&(tensor, goal)) {
                for source in program[tensor].sources.iter().map(|&source| program[source].tensor) {
                    match self
                        .traces
                        .get(&(source, goal))
                        .copied()
                        .or_else(|| self.end_of_path(source, goal, insertion))
                    {
                        Some(trace) => worst = worst.max(trace),
                        None => pending.push(source),
                    }
                }
            }
            if pending.len() == waiting {
                self.traces.entry((tensor, goal)).or_insert(worst);
                pending.pop();
            }
        }
        self.traces[&(start, goal)] == Trace::Found
    }
}

fn are_same_slices(ir: &Ir, left: &Slice, right: &Slice) -> bool {
    let pairs =
        [(&left.offsets, &right.offsets), (&left.sizes, &right.sizes), (&left.strides, &right.strides)];
    pairs.into_iter().flat_map(|(left, right)| left.iter().copied().zip(right.iter().copied())).all(|pair| {
        match pair {
            (Mixed::Dynamic(left), Mixed::Dynamic(right)) => are_computed_alike(ir, left, right, &mut 16),
            (left, right) => left.is_same(ir, right),
        }
    })
}

/// Whether two values are the same, or would be after merging a few pure ops. `budget` counts those down.
fn are_computed_alike(ir: &Ir, left: Value, right: Value, budget: &mut usize) -> bool {
    let Some((first, second)) =
        left.defining_op(ir).zip(right.defining_op(ir)).filter(|_| left != right && *budget > 0)
    else {
        return left == right;
    };
    *budget -= 1;
    let outline = |op: Op, result: Value| {
        (op.name(ir), op.properties(ir), op.operand_count(ir), result.index(ir), result.ty(ir))
    };
    first.has_trait::<NoEffects>(ir)
        && first.regions(ir).is_empty()
        && outline(first, left) == outline(second, right)
        && first
            .operands(ir)
            .zip(second.operands(ir))
            .all(|(left, right)| are_computed_alike(ir, left, right, budget))
}
