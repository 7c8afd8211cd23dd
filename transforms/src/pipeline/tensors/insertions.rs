//! Lets the ops that compute a part write straight into the tensor that it is inserted in, and those that compute
//! a loop's next value into the present one.
//!
//! ```mlir
//! %part = linalg.fill ... outs(%empty)      // becomes outs(tensor.extract_slice %whole[2] [4] [1])
//! %all = tensor.insert_slice %part into %whole[2] [4] [1]
//! ```
//!
//! Only a destination whose contents are not read is replaced, so no value changes, and bufferization still guards
//! the write. All else here is about whether it pays. The whole must now exist before the part is computed, so it
//! lives longer, and it must have no reader left by then, or it would be copied.

use foldhash::HashSet;
use irdl_dialects::bufferization::MaterializeInDestinationOp;
use irdl_dialects::linalg::{AnyStructured, CopyOp, FillOp};
use irdl_dialects::scf::ForOp;
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::{EmptyOp, ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp};
use irdl_ir::prelude::*;

use super::graph::{Graph, Kind, Reuse};
use super::in_place::overwrite;
use super::layouts::Layouts;
use super::structured::{Pointwise, empty_like, is_empty, is_overwritten};
use super::{is_tensor, plain_type};
use crate::bufferize::Exposure;
use crate::pipeline::profile::Profile;
use crate::pipeline::sizes::Sizes;

/// The most ops that are moved up, or looked ahead at, for one part. It keeps the cost linear.
const MOST_OPS: usize = 64;
/// How deeply parts may lie inside each other. Bufferization tests each whole against the writes of all parts in it.
const MOST_NESTED: usize = 64;

/// Whether any op of `block` would copy a value into another.
pub(super) fn has_insertion(ir: &Ir, block: Block) -> bool {
    !insertions_in(ir, block).is_empty()
}

/// Returns whether anything changed.
pub(super) fn compute_in_final_places(
    rw: &mut Rewriter<'_>,
    block: Block,
    layouts: &Layouts,
    exposure: &Exposure,
    has_memory_spaces: bool,
) -> bool {
    let insertions = insertions_in(rw, block);
    if insertions.is_empty() {
        return false;
    }
    let mut placer = Placer::new(rw, block, layouts, exposure, has_memory_spaces);
    let revision = rw.revision();
    for insertion in insertions {
        placer.place(rw, &insertion);
    }
    rw.revision() != revision
}

/// A value that would be copied into another, or into a slice of it.
struct Insertion {
    /// The op of the block that does so, or that holds the op that does.
    op: Op,
    part: Value,
    whole: Value,
    slice: Option<Slice>,
}

fn insertions_in(ir: &Ir, block: Block) -> Vec<Insertion> {
    let mut found = Vec::new();
    for op in block.ops(ir) {
        let mut add = |part: Value, whole: Value, slice: Option<Slice>| {
            if is_tensor(ir, whole) && (slice.is_some() || part.ty(ir) == whole.ty(ir)) {
                found.push(Insertion { op, part, whole, slice });
            }
        };
        if let Some(insert) = op.cast::<InsertSliceOp>(ir) {
            add(insert.source(ir), insert.dest(ir), Some(insert.slice(ir)));
        } else if let Some(materialize) = op.cast::<MaterializeInDestinationOp>(ir) {
            add(materialize.source(ir), materialize.dest(ir), None);
        } else if let Some(copy) = op.cast::<CopyOp>(ir) {
            copy.inputs(ir)
                .into_iter()
                .zip(copy.outputs(ir))
                .for_each(|(part, whole)| add(part, whole, None));
        } else if op.has_trait::<CombinesInParallel>(ir) {
            for insert in op.walk::<ParallelInsertSliceOp>(ir) {
                add(insert.source(ir), insert.dest(ir), Some(insert.slice(ir)));
            }
        } else if let Some(loop_op) = op.parent(ir).and_then(|parent| parent.cast::<ForOp>(ir))
            && op.next_op(ir).is_none()
        {
            let carried = op.operands(ir).zip(loop_op.iteration_arguments(ir));
            carried
                .filter(|&(next, own)| has_sizes_of(ir, next, own))
                .for_each(|(next, own)| add(next, own, None));
        }
    }
    found
}

/// Whether `next` is sure to be as large as `own`, given equal types. What a loop carries may grow or shrink.
fn has_sizes_of(ir: &Ir, next: Value, own: Value) -> bool {
    let mut sizes = Sizes::default();
    own.ty(ir).is::<RankedTensorType>(ir) && sizes.dynamic_shape(ir, next) == sizes.dynamic_shape(ir, own)
}

/// Where the writing into the final place could begin.
#[derive(Clone, Copy)]
enum Start {
    /// At the `tensor.empty` that a chain of updates starts from.
    Root(EmptyOp),
    /// At an op of that chain which does not read this destination.
    Midway(Use),
}

impl Start {
    fn op(self) -> Op {
        match self {
            Self::Root(empty) => *empty,
            Self::Midway(destination) => destination.op(),
        }
    }
}

/// Chooses where each part starts to use its final place, and keeps the block's live bytes up to date.
struct Placer<'a> {
    block: Block,
    graph: Graph,
    layouts: &'a Layouts,
    exposure: &'a Exposure,
    has_memory_spaces: bool,
    sizes: Sizes,
    profile: Profile,
    /// For each contents, whose buffer it takes.
    reuses: Vec<Option<Reuse>>,
    /// For each contents, its buffer, which is named by the first contents in it.
    buffers: Vec<usize>,
    /// For each buffer, the step that allocates it.
    allocated_at: Vec<usize>,
    /// For each buffer, how many levels of parts have been placed in it.
    nesting: Vec<usize>,
    /// For each contents, the step that overwrites it.
    overwritten_at: Vec<Option<usize>>,
    /// The results whose chain has been looked at. Each has only one final place.
    seen: HashSet<Value>,
}

impl<'a> Placer<'a> {
    fn new(
        ir: &Ir,
        block: Block,
        layouts: &'a Layouts,
        exposure: &'a Exposure,
        has_memory_spaces: bool,
    ) -> Self {
        let graph = Graph::new(ir, block, layouts, exposure);
        let outcome = graph.outcome();
        let count = graph.contents.len();
        let mut buffers = Vec::from_iter(0..count);
        let mut allocated_at = vec![0; count];
        let mut overwritten_at = vec![None; count];
        for (position, step) in graph.steps.iter().enumerate() {
            for contents in step.outputs.iter().map(|output| output.contents) {
                allocated_at[contents] = position;
                if let Some(reuse) = outcome.reuses[contents] {
                    buffers[contents] = buffers[reuse.contents];
                    overwritten_at[reuse.contents] = Some(position);
                }
            }
        }
        let profile = Profile::new(&outcome.live);
        let seen = HashSet::default();

        Self {
            block,
            graph,
            layouts,
            exposure,
            has_memory_spaces,
            sizes: Sizes::default(),
            profile,
            reuses: outcome.reuses,
            buffers,
            allocated_at,
            nesting: vec![0; count],
            overwritten_at,
            seen,
        }
    }

    fn position(&self, op: Op) -> usize {
        self.graph.positions.get(&op).copied().unwrap_or(0)
    }

    fn place(&mut self, rw: &mut Rewriter<'_>, insertion: &Insertion) -> Matched {
        let part = self.graph.contents_of(insertion.part)?;
        let end = self.position(insertion.op);
        let outlives = self.graph.contents[part].readers.last().is_some_and(|&last| last > end);
        let nesting = self.nesting[self.buffers[part]] + 1;
        let is_placeable = nesting <= MOST_NESTED
            && !self.exposure.contains(insertion.part)
            && !self.exposure.contains(insertion.whole)
            && !self.exposure.has_result_of(rw, insertion.op)
            && self.graph.contents_of(insertion.whole) != Some(part)
            && self.graph.contents[part].kind == Kind::Temporary
            && (insertion.slice.is_none() || self.layouts.allows_strides(insertion.part))
            && (!self.has_memory_spaces || insertion.part.single_use(rw).is_some())
            && (!outlives || self.stays_intact(rw, insertion));
        if !is_placeable {
            return None;
        }
        // An op that overwrites the part later would clobber the whole, so it gets a new destination below.
        let overwriter = match self.overwritten_at[part] {
            Some(step) if outlives => Some(Pointwise::of(rw, self.graph.steps[step].op)?),
            _ => None,
        };

        let starts = self.starts(rw, insertion.part);
        let peak = self.profile.peak();
        let span = starts.iter().map(|start| self.position(start.op())).min()?..end + 1;
        let mut choices: List<(i64, Start)> = List::new();
        for start in starts {
            self.account(rw, insertion, start, 1);
            choices.push((self.profile.peak_in(span.clone()), start));
            self.account(rw, insertion, start, -1);
        }
        // The whole is allocated earlier, which must not cost more than the copy that it saves.
        let copied = self.sizes.estimated_bytes(rw, insertion.part);
        choices.retain(|choice| choice.0 <= peak + copied);
        choices.sort_by_key(|choice| choice.0);
        let (start, moved) =
            choices.iter().find_map(|&(_, it)| Some((it, self.ops_to_move(rw, insertion, it)?)))?;

        self.account(rw, insertion, start, 1);
        if let Some(buffer) = self.buffer_of_whole(rw, insertion) {
            self.allocated_at[buffer] = self.allocated_at[buffer].min(self.position(start.op()));
            self.nesting[buffer] = self.nesting[buffer].max(nesting);
        }
        for op in moved {
            rw.move_op(op, InsertionPoint::Before(start.op()));
            self.graph.positions.insert(op, self.position(start.op()));
        }
        redirect(rw, insertion, start);
        let overwriter = overwriter.filter(|it| plain_type(rw, it.result(rw)).is_some())?;
        rw.position_before(overwriter.op);
        let own = empty_like(rw, overwriter.destination.value(rw));
        rw.set_operand(overwriter.destination, own);
        Some(())
    }

    /// Whether the part can still be read in the whole after its insertion, as only other parts are written.
    fn stays_intact(&mut self, ir: &Ir, insertion: &Insertion) -> bool {
        let (Some(mut last), Some(slice)) = (insertion.op.cast::<InsertSliceOp>(ir), &insertion.slice) else {
            return false;
        };
        for _ in 0..MOST_OPS {
            let next = last.result(ir).single_use(ir).and_then(|operand| {
                operand.op().cast::<InsertSliceOp>(ir).filter(|next| operand == next.dest_use(ir))
            });
            match next.filter(|next| are_apart(ir, &mut self.sizes, slice, &next.slice(ir))) {
                Some(next) => last = next,
                None => {
                    return !self.layouts.is_written(last.result(ir))
                        && plain_type(ir, insertion.part).is_some();
                }
            }
        }
        false
    }

    /// The first and the last place in the chain of updates that ends in `part`.
    fn starts(&mut self, ir: &Ir, part: Value) -> List<Start> {
        let mut first = None;
        let mut last = None;
        let mut value = part;
        while let Some(destination) = value.tied_destination(ir)
            && value.block(ir) == Some(self.block)
            && (destination.op().is::<AnyStructured>(ir) || destination.op().is::<InsertSliceOp>(ir))
            && self.seen.insert(value)
        {
            let earlier = destination.value(ir);
            if let Some(empty) =
                earlier.defined_by::<EmptyOp>(ir).filter(|it| it.block(ir) == Some(self.block))
            {
                first = Some(Start::Root(empty));
            } else if is_overwritten(ir, destination) {
                first = Some(Start::Midway(destination));
                last = last.or(first);
            }
            if self.graph.contents_of(value).and_then(|contents| self.reuses[contents]).is_none() {
                break;
            }
            value = earlier;
        }
        first.into_iter().chain(last).collect()
    }

    fn buffer_of_whole(&self, ir: &Ir, insertion: &Insertion) -> Option<usize> {
        Some(self.buffers[self.graph.contents_of(insertion.op.result_values(ir).next()?)?])
    }

    /// Changes the profile as starting at `start` would, or takes that back if `sign` is negative.
    fn account(&mut self, ir: &Ir, insertion: &Insertion, start: Start, sign: i64) {
        let position = self.position(start.op());
        let part_bytes = self.sizes.estimated_bytes(ir, insertion.part);
        self.profile.add(position + 1..self.position(insertion.op) + 1, -sign * part_bytes);
        if let Some(buffer) = self.buffer_of_whole(ir, insertion) {
            let first_write = position + usize::from(matches!(start, Start::Root(_)));
            self.profile
                .add(first_write..self.allocated_at[buffer], sign * self.graph.contents[buffer].bytes);
        }
    }

    /// The ops that must move up, in their order, for the final place to exist at `start` and be free to write.
    fn ops_to_move(&self, ir: &Ir, insertion: &Insertion, start: Start) -> Option<Vec<Op>> {
        let start = start.op();
        let indices = insertion.slice.iter().flat_map(Slice::dynamic_values);
        let mut moved = Vec::new();
        let mut pending = indices.chain([insertion.whole]).collect::<Vec<_>>();
        while let Some(value) = pending.pop() {
            let is_late = |op: &Op| op.block(ir) == Some(self.block) && !op.is_before(ir, start);
            if let Some(op) = value.defining_op(ir).filter(|op| is_late(op) && !moved.contains(op)) {
                let can_move = op != start && is_cheap(ir, op) && !self.exposure.is_touched_by(ir, op);
                if !can_move || moved.len() == MOST_OPS {
                    return None;
                }
                moved.push(op);
                pending.extend(op.operands(ir));
            }
        }
        moved.sort_by(|left, right| left.cmp_position(ir, *right));
        let earlier_wholes = moved.iter().filter_map(|op| Some(op.cast::<InsertSliceOp>(ir)?.dest(ir)));
        let is_free = |whole: Value| {
            self.is_free_from(ir, whole, start, |op| op == insertion.op || moved.contains(&op))
        };
        (is_free(insertion.whole) && earlier_wholes.clone().all(is_free)).then_some(moved)
    }

    /// Whether `whole` may be written from `start` on, as only the ops that `is_excused` accepts read it later.
    fn is_free_from(&self, ir: &Ir, whole: Value, start: Op, is_excused: impl Fn(Op) -> bool) -> bool {
        let Some(contents) = self.graph.contents_of(whole).map(|index| &self.graph.contents[index]) else {
            return false;
        };
        let reads_in_step = |op: Op| {
            let is_aligned = |it: &Pointwise, operand: Use| {
                self.graph.contents_of(operand.value(ir)) != self.graph.contents_of(whole)
                    || (operand.op() == op && operand.value(ir) == whole && it.is_aligned(ir, operand))
            };
            let mut operands = op.walk::<Op>(ir).flat_map(|inner| inner.operand_uses(ir));
            Pointwise::of(ir, op).is_some_and(|it| operands.all(|operand| is_aligned(&it, operand)))
        };
        let readers = contents.readers.iter().rev().map(|&reader| self.graph.steps[reader].op);
        let mut late = readers.take(MOST_OPS + 2).filter(|op| !op.is_before(ir, start));
        contents.kind != Kind::ReadOnly && late.all(|op| is_excused(op) || (op == start && reads_in_step(op)))
    }
}

/// Whether running `op` earlier does no harm, and computes nothing much.
fn is_cheap(ir: &Ir, op: Op) -> bool {
    let is_index_arithmetic = op.regions(ir).is_empty()
        && op.is_speculatable(ir)
        && !op.operands(ir).chain(op.result_values(ir)).any(|value| is_tensor(ir, value));
    let fills = op.cast::<FillOp>(ir).is_some_and(|fill| fill.has_no_effects(ir));
    is_index_arithmetic
        || fills
        || op.is::<EmptyOp>(ir)
        || op.is::<ExtractSliceOp>(ir)
        || op.is::<InsertSliceOp>(ir)
}

/// Whether two slices are sure to lie apart.
fn are_apart(ir: &Ir, sizes: &mut Sizes, left: &Slice, right: &Slice) -> bool {
    let mut ends_before = |first: &Slice, second: &Slice, dimension: usize| {
        let end = sizes.number(ir, first.offsets[dimension]).plus(&sizes.number(ir, first.sizes[dimension]));
        let gap = sizes.number(ir, second.offsets[dimension]).minus(&end);
        sizes.is_count(&gap)
    };
    left.strides.iter().chain(&right.strides).all(|&stride| stride == Mixed::Static(1))
        && (0..left.sizes.len()).any(|it| ends_before(left, right, it) || ends_before(right, left, it))
}

fn redirect(rw: &mut Rewriter<'_>, insertion: &Insertion, start: Start) {
    rw.position_before(start.op());
    let place = insertion.slice.as_ref().map_or(insertion.whole, |slice| {
        ExtractSliceOp::create(rw, insertion.whole, slice, insertion.part.ty(rw).cast(rw)).result(rw)
    });
    let destination = match start {
        Start::Root(empty) => match empty.result(rw).single_use(rw) {
            Some(destination) => destination,
            None => return rw.replace_all_uses(empty.result(rw), place),
        },
        Start::Midway(destination) => destination,
    };
    match Pointwise::of(rw, destination.op()).filter(|op| op.destination == destination) {
        Some(op) if insertion.slice.is_none() && !is_empty(rw, place) => overwrite(rw, &op, place),
        _ => rw.set_operand(destination, place),
    }
}
