//! A model of the buffers that the ops of one block will make and read, to weigh choices before they are made.
//!
//! Each op is a *step*. It reads some *contents*, which are a tensor together with its views, and makes new ones:
//!
//! ```mlir
//! %a = linalg.fill ... outs(%empty)              // new contents, in a new buffer
//! %row = tensor.extract_slice %a ...             // shows the same contents
//! %b = linalg.matmul ins(%row, %w) outs(%c)      // reads them, and reuses the buffer of %c if %c dies here
//! ```
//!
//! The model only guesses what bufferization will do. A wrong guess costs memory or a copy, but never a result.

use foldhash::{HashMap, HashMapExt};
use irdl_dialects::bufferization::AllocTensorOp;
use irdl_dialects::scf::ForOp;
use irdl_dialects::tensor::{ConcatOp, DimOp, EmptyOp, FromElementsOp, GenerateOp, PadOp, SplatOp};
use irdl_ir::prelude::*;

use super::is_tensor;
use super::layouts::Layouts;
use super::structured::{Pointwise, is_overwritten};
use super::views::{View, is_read_only, viewed};
use crate::bufferize::Exposure;
use crate::pipeline::sizes::Sizes;

/// What one tensor and its views hold. An op that updates a tensor makes new contents, in the same buffer if it
/// is the last to read the old.
pub(super) struct Contents {
    pub bytes: i64,
    pub kind: Kind,
    /// The steps that read it, in order.
    pub readers: List<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A `tensor.empty`, whose first writer is charged for the buffer.
    Undefined,
    /// In a buffer that only this block knows.
    Temporary,
    /// In a buffer that may be updated, but that has a purpose: an argument's, or one that others may show.
    Borrowed,
    ReadOnly,
}

#[derive(Clone, Copy)]
struct Shown {
    contents: usize,
    is_whole: bool,
    is_transposed: bool,
}

/// An operand whose buffer a result could reuse.
#[derive(Clone, Copy)]
pub(super) struct Reuse {
    pub operand: Use,
    pub contents: usize,
    is_transposed: bool,
}

/// A tensor that a step makes.
pub(super) struct Output {
    pub contents: usize,
    /// The buffers that it could reuse, the best first.
    reuses: Vec<Reuse>,
    /// Whether those are inputs, one of which would become the destination.
    pub has_choice: bool,
    /// Whether a new buffer has to start as a copy.
    copies: bool,
    allows_strides: bool,
}

pub(super) struct Step {
    pub op: Op,
    /// The steps whose results it uses.
    pub needs: List<usize>,
    reads: List<usize>,
    pub outputs: Vec<Output>,
    /// Whether another block uses a result.
    pub escapes: bool,
    pub touches_exposed_tensor: bool,
}

pub(super) struct Graph {
    pub steps: Vec<Step>,
    pub contents: Vec<Contents>,
    pub positions: HashMap<Op, usize>,
    shown: HashMap<Value, Shown>,
    sizes: Sizes,
}

/// What comes of running the steps in some order.
pub(super) struct Outcome {
    pub copied: i64,
    /// The bytes that are live during each step, in that order.
    pub live: Vec<i64>,
    /// For each contents, whose buffer it took.
    pub reuses: Vec<Option<Reuse>>,
}

impl Graph {
    pub fn new(ir: &Ir, block: Block, layouts: &Layouts, exposure: &Exposure) -> Self {
        let count = block.ops(ir).count();
        let mut graph = Self {
            steps: Vec::with_capacity(count),
            contents: Vec::with_capacity(count),
            positions: HashMap::with_capacity(count),
            shown: HashMap::with_capacity(count),
            sizes: Sizes::default(),
        };
        for argument in block.arguments(ir).filter(|&argument| is_tensor(ir, argument)) {
            graph.add_contents(
                argument,
                0,
                if is_read_only(ir, argument) { Kind::ReadOnly } else { Kind::Borrowed },
            );
        }
        block.ops(ir).for_each(|op| graph.add_step(ir, op, layouts, exposure));
        if let Some(region) = block.region(ir).filter(|region| region.single_block(ir).is_none()) {
            graph.keep_for_other_blocks(ir, block, region);
        }
        graph
    }

    pub fn contents_of(&self, value: Value) -> Option<usize> {
        self.shown.get(&value).map(|shown| shown.contents)
    }

    fn add_contents(&mut self, value: Value, bytes: i64, kind: Kind) -> usize {
        let contents = self.contents.len();
        self.contents.push(Contents { bytes, kind, readers: List::new() });
        self.shown.insert(value, Shown { contents, is_whole: true, is_transposed: false });
        contents
    }

    fn note_read(&mut self, contents: usize, position: usize) {
        if self.contents[contents].readers.last() != Some(&position) {
            self.contents[contents].readers.push(position);
            self.steps[position].reads.push(contents);
        }
    }

    /// Notes that something which the model does not follow may show the contents.
    fn lend(&mut self, contents: usize) {
        let kind = &mut self.contents[contents].kind;
        if *kind == Kind::Temporary {
            *kind = Kind::Borrowed;
        }
    }

    fn add_step(&mut self, ir: &Ir, op: Op, layouts: &Layouts, exposure: &Exposure) {
        let position = self.steps.len();
        let block = op.block(ir);
        let mut needs = List::new();
        let mut reads = List::new();
        for operand in op.walk::<Op>(ir).flat_map(|inner| inner.operand_uses(ir)) {
            let value = operand.value(ir);
            if let Some(definer) = value.defining_op(ir).filter(|definer| definer.block(ir) == block) {
                needs.extend(self.positions.get(&definer).copied());
            }
            if is_tensor(ir, value) && !operand.op().is::<DimOp>(ir) {
                reads.extend(self.contents_of(value).map(|contents| (operand, contents)));
            }
        }
        let touches_exposed_tensor = exposure.is_touched_by(ir, op);
        self.steps.push(Step {
            op,
            needs,
            reads: List::new(),
            outputs: Vec::with_capacity(op.result_count(ir)),
            escapes: false,
            touches_exposed_tensor,
        });
        self.positions.insert(op, position);
        reads.iter().for_each(|&(_, contents)| self.note_read(contents, position));

        let mut may_alias = op.result_types(ir).any(|ty| ty.is::<BaseMemRefType>(ir));
        for result in op.result_values(ir).filter(|&result| is_tensor(ir, result)) {
            if let Some((source, view)) = viewed(ir, result) {
                if let Some(mut shown) = self.shown.get(&source).copied() {
                    shown.is_whole &= view != View::Sliced;
                    shown.is_transposed |= view == View::Transposed;
                    self.shown.insert(result, shown);
                }
            } else if op.is::<EmptyOp>(ir) {
                self.add_contents(result, 0, Kind::Undefined);
            } else if is_read_only(ir, result) {
                self.add_contents(result, 0, Kind::ReadOnly);
            } else if let Some(destination) = result.tied_destination(ir).or_else(|| carried_from(ir, result))
            {
                self.add_update(ir, result, destination, &reads, layouts, exposure);
            } else {
                let is_new = makes_new_buffer(ir, op);
                may_alias |= !is_new;
                let kind =
                    if is_new && !exposure.contains(result) { Kind::Temporary } else { Kind::Borrowed };
                let bytes = self.sizes.estimated_bytes(ir, result);
                let contents = self.add_contents(result, bytes, kind);
                let output = Output {
                    contents,
                    reuses: Vec::new(),
                    has_choice: false,
                    copies: false,
                    allows_strides: true,
                };
                self.steps[position].outputs.push(output);
            }
        }
        if may_alias {
            reads.iter().for_each(|&(_, contents)| self.lend(contents));
        }
    }

    fn add_update(
        &mut self,
        ir: &Ir,
        result: Value,
        destination: Use,
        reads: &[(Use, usize)],
        layouts: &Layouts,
        exposure: &Exposure,
    ) {
        let old = self.shown.get(&destination.value(ir)).copied();
        if let Some(part) = old.filter(|old| !old.is_whole) {
            self.shown.insert(result, part);
            return;
        }
        let old_kind = old.map_or(Kind::Borrowed, |old| self.contents[old.contents].kind);
        let choice = Pointwise::of(ir, destination.op())
            .filter(|op| op.has_empty_destination(ir) && !exposure.contains(result));
        let reuses = match &choice {
            Some(pointwise) => self.overwritable_inputs(ir, pointwise, reads),
            None => self.reuse(ir, destination).into_iter().collect(),
        };
        let kind = if old_kind == Kind::Borrowed || exposure.contains(result) {
            Kind::Borrowed
        } else {
            Kind::Temporary
        };
        let bytes = self.sizes.estimated_bytes(ir, result);
        let output = Output {
            contents: self.add_contents(result, bytes, kind),
            reuses,
            has_choice: choice.is_some(),
            copies: old_kind != Kind::Undefined && !is_overwritten(ir, destination),
            allows_strides: layouts.allows_strides(result),
        };
        self.steps.last_mut().expect("the result is that of the last step").outputs.push(output);
    }

    fn reuse(&self, ir: &Ir, operand: Use) -> Option<Reuse> {
        let shown = self.shown.get(&operand.value(ir)).filter(|shown| shown.is_whole)?;
        Some(Reuse { operand, contents: shown.contents, is_transposed: shown.is_transposed })
    }

    /// The inputs whose every element is read only for the one that would replace it. The newest come first,
    /// which keeps the chains of updates short.
    fn overwritable_inputs(&self, ir: &Ir, op: &Pointwise, reads: &[(Use, usize)]) -> Vec<Reuse> {
        let ty = op.result(ir).ty(ir);
        let is_aligned = |it: Use| it.op() == *op.op && it.value(ir).ty(ir) == ty && op.is_aligned(ir, it);
        let mut reads: List<_> = reads.iter().copied().filter(|read| read.0 != op.destination).collect();
        reads.sort_by_key(|read| std::cmp::Reverse(read.1));
        let overwritable = |reads: &[(Use, usize)]| {
            let first = reads[0].0;
            let is_only_aligned =
                reads.iter().all(|&(it, _)| it.value(ir) == first.value(ir) && is_aligned(it));
            if is_only_aligned { self.reuse(ir, first) } else { None }
        };
        reads.chunk_by(|left, right| left.1 == right.1).filter_map(overwritable).collect()
    }

    /// What another block uses stays live to the end of this one.
    fn keep_for_other_blocks(&mut self, ir: &Ir, block: Block, region: Region) {
        let Some(last) = self.steps.len().checked_sub(1) else { return };
        let is_elsewhere = |user: Op| user.ancestor_in(ir, region).and_then(|it| it.block(ir)) != Some(block);
        let values = block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.result_values(ir)));
        for value in values.filter(|value| value.users(ir).any(is_elsewhere)) {
            if let Some(op) = value.defining_op(ir) {
                self.steps[self.positions[&op]].escapes = true;
            }
            if let Some(contents) = self.contents_of(value) {
                self.note_read(contents, last);
            }
        }
    }

    /// Runs the steps in `order`. Each result reuses the first of its candidates that nothing will read again.
    pub fn simulate(&self, order: impl Iterator<Item = usize>) -> Outcome {
        let mut outcome = Outcome { copied: 0, live: Vec::new(), reuses: vec![None; self.contents.len()] };
        let mut readers: Vec<usize> = self.contents.iter().map(|contents| contents.readers.len()).collect();
        // For each contents, the bytes of the buffer that it owns at present.
        let mut held = vec![0; readers.len()];
        let mut is_strided = vec![false; readers.len()];
        let mut live = 0;
        for step in order.map(|position| &self.steps[position]) {
            for output in &step.outputs {
                let has_strides = |reuse: &Reuse| reuse.is_transposed || is_strided[reuse.contents];
                let is_available = |reuse: &&Reuse| {
                    readers[reuse.contents] == 1
                        && match self.contents[reuse.contents].kind {
                            Kind::Temporary => {
                                !output.has_choice || output.allows_strides || !has_strides(reuse)
                            }
                            Kind::Borrowed => !output.has_choice,
                            Kind::Undefined | Kind::ReadOnly => false,
                        }
                };
                let reuse = output.reuses.iter().find(is_available);
                let bytes = self.contents[output.contents].bytes;
                if let Some(reuse) = reuse {
                    is_strided[output.contents] = has_strides(reuse);
                    held[output.contents] = std::mem::take(&mut held[reuse.contents]);
                } else {
                    held[output.contents] = bytes;
                    live += bytes;
                    outcome.copied += if output.copies { bytes } else { 0 };
                }
                outcome.reuses[output.contents] = reuse.copied();
            }
            outcome.live.push(live);
            step.reads.iter().for_each(|&contents| readers[contents] -= 1);
            let touched = step.reads.iter().copied().chain(step.outputs.iter().map(|output| output.contents));
            for contents in touched.filter(|&contents| readers[contents] == 0) {
                live -= std::mem::take(&mut held[contents]);
            }
        }
        outcome
    }

    /// Runs the steps in the order that they have.
    pub fn outcome(&self) -> Outcome {
        self.simulate(0..self.steps.len())
    }
}

/// The initial value of the loop whose result is `result`.
fn carried_from(ir: &Ir, result: Value) -> Option<Use> {
    result.defined_by::<ForOp>(ir)?.init_args_uses(ir).get(result.index(ir))
}

fn makes_new_buffer(ir: &Ir, op: Op) -> bool {
    op.is::<PadOp>(ir)
        || op.is::<ConcatOp>(ir)
        || op.is::<SplatOp>(ir)
        || op.is::<GenerateOp>(ir)
        || op.is::<FromElementsOp>(ir)
        || op.cast::<AllocTensorOp>(ir).is_some_and(|op| op.memory_space(ir).is_none())
}
