//! A model of the buffers that the ops of one block will make and read, to weigh choices before they are made.

use foldhash::HashMap;
use irdl_dialects::bufferization::AllocTensorOp;
use irdl_dialects::scf::ForOp;
use irdl_dialects::tensor::{ConcatOp, DimOp, EmptyOp, FromElementsOp, GenerateOp, PadOp, SplatOp};
use irdl_ir::prelude::*;

use super::is_tensor;
use super::layouts::Layouts;
use super::structured::{Pointwise, is_overwritten, tied_destination};
use super::views::{View, is_read_only, viewed};
use crate::pipeline::profile::estimated_bytes;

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

/// Contents whose buffer a result could take over.
#[derive(Clone, Copy)]
pub(super) struct Donor {
    pub operand: Use,
    pub contents: usize,
    is_transposed: bool,
}

pub(super) struct Product {
    pub contents: usize,
    /// The best first.
    donors: Vec<Donor>,
    /// Whether the donors are inputs, rather than the destination.
    pub has_choice: bool,
    /// Whether a new buffer has to start as a copy.
    copies: bool,
    allows_strides: bool,
}

pub(super) struct Step {
    pub op: Op,
    /// The steps whose results it uses.
    pub needs: Vec<usize>,
    reads: Vec<usize>,
    pub products: Vec<Product>,
    /// Whether another block uses a result.
    pub escapes: bool,
}

pub(super) struct Graph {
    pub steps: Vec<Step>,
    pub contents: Vec<Contents>,
    pub positions: HashMap<Op, usize>,
    shown: HashMap<Value, Shown>,
}

/// What comes of running the steps in some order.
pub(super) struct Outcome {
    pub copied: i64,
    /// The bytes that are live during each step, in that order.
    pub live: Vec<i64>,
    /// For each contents, whose buffer it took.
    pub donors: Vec<Option<Donor>>,
}

impl Graph {
    pub fn new(ir: &Ir, block: Block, layouts: &Layouts) -> Self {
        let mut graph = Self {
            steps: Vec::new(),
            contents: Vec::new(),
            positions: HashMap::default(),
            shown: HashMap::default(),
        };
        for argument in block.arguments(ir).filter(|&argument| is_tensor(ir, argument)) {
            graph.add_contents(
                argument,
                0,
                if is_read_only(ir, argument) { Kind::ReadOnly } else { Kind::Borrowed },
            );
        }
        block.ops(ir).for_each(|op| graph.add_step(ir, op, layouts));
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

    fn lend(&mut self, contents: usize) {
        let kind = &mut self.contents[contents].kind;
        *kind = if *kind == Kind::Temporary { Kind::Borrowed } else { *kind };
    }

    fn add_step(&mut self, ir: &Ir, op: Op, layouts: &Layouts) {
        let position = self.steps.len();
        let used = || op.walk::<Op>(ir).flat_map(|inner| inner.operand_uses(ir));
        let needs =
            used().filter_map(|it| self.positions.get(&it.value(ir).defining_op(ir)?).copied()).collect();
        self.steps.push(Step { op, needs, reads: Vec::new(), products: Vec::new(), escapes: false });
        self.positions.insert(op, position);
        let read = |operand: Use| Some((operand, self.contents_of(operand.value(ir))?));
        let reads: List<_> =
            used().filter(|operand| !operand.op().is::<DimOp>(ir)).filter_map(read).collect();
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
            } else if let Some(destination) =
                tied_destination(ir, result).or_else(|| carried_from(ir, result))
            {
                self.add_update(ir, result, destination, &reads, layouts);
            } else {
                let kind = if makes_new_buffer(ir, op) { Kind::Temporary } else { Kind::Borrowed };
                may_alias |= kind == Kind::Borrowed;
                let contents = self.add_contents(result, estimated_bytes(ir, result), kind);
                let product = Product {
                    contents,
                    donors: Vec::new(),
                    has_choice: false,
                    copies: false,
                    allows_strides: true,
                };
                self.steps[position].products.push(product);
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
    ) {
        let old = self.shown.get(&destination.value(ir)).copied();
        if let Some(part) = old.filter(|old| !old.is_whole) {
            self.shown.insert(result, part);
            return;
        }
        let old_kind = old.map_or(Kind::Borrowed, |old| self.contents[old.contents].kind);
        let choice = Pointwise::of(ir, destination.op()).filter(|op| op.is_homeless(ir));
        let donors = match &choice {
            Some(pointwise) => self.overwritable_inputs(ir, pointwise, reads),
            None => self.donor(ir, destination).into_iter().collect(),
        };
        let kind = if old_kind == Kind::Borrowed { Kind::Borrowed } else { Kind::Temporary };
        let product = Product {
            contents: self.add_contents(result, estimated_bytes(ir, result), kind),
            donors,
            has_choice: choice.is_some(),
            copies: old_kind != Kind::Undefined && !is_overwritten(ir, destination),
            allows_strides: layouts.allows_strides(result),
        };
        self.steps[self.positions[&destination.op()]].products.push(product);
    }

    fn donor(&self, ir: &Ir, operand: Use) -> Option<Donor> {
        let shown = self.shown.get(&operand.value(ir)).filter(|shown| shown.is_whole)?;
        Some(Donor { operand, contents: shown.contents, is_transposed: shown.is_transposed })
    }

    /// The inputs whose every element is read only for the one that would replace it. The newest come first,
    /// which keeps the chains of updates short.
    fn overwritable_inputs(&self, ir: &Ir, op: &Pointwise, reads: &[(Use, usize)]) -> Vec<Donor> {
        let ty = op.result(ir).ty(ir);
        let is_aligned = |it: Use| it.op() == *op.op && it.value(ir).ty(ir) == ty && op.is_aligned(ir, it);
        let mut reads: List<_> = reads.iter().copied().filter(|read| read.0 != op.destination).collect();
        reads.sort_by_key(|read| std::cmp::Reverse(read.1));
        let overwritable = |reads: &[(Use, usize)]| {
            let first = reads[0].0;
            reads
                .iter()
                .all(|&(it, _)| it.value(ir) == first.value(ir) && is_aligned(it))
                .then(|| self.donor(ir, first))?
        };
        reads.chunk_by(|left, right| left.1 == right.1).filter_map(overwritable).collect()
    }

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

    /// Runs the steps in `order`. Each result takes the first of its donors that nothing will read again.
    pub fn simulate(&self, order: impl Iterator<Item = usize>) -> Outcome {
        let mut outcome = Outcome { copied: 0, live: Vec::new(), donors: vec![None; self.contents.len()] };
        let mut readers: Vec<usize> = self.contents.iter().map(|contents| contents.readers.len()).collect();
        let mut held = vec![0; readers.len()];
        let mut is_strided = vec![false; readers.len()];
        let mut live = 0;
        for step in order.map(|position| &self.steps[position]) {
            for product in &step.products {
                let has_strides = |donor: &Donor| donor.is_transposed || is_strided[donor.contents];
                let is_available = |donor: &&Donor| {
                    readers[donor.contents] == 1
                        && match self.contents[donor.contents].kind {
                            Kind::Temporary => {
                                !product.has_choice || product.allows_strides || !has_strides(donor)
                            }
                            Kind::Borrowed => !product.has_choice,
                            Kind::Undefined | Kind::ReadOnly => false,
                        }
                };
                let donor = product.donors.iter().find(is_available);
                let bytes = self.contents[product.contents].bytes;
                if let Some(donor) = donor {
                    is_strided[product.contents] = has_strides(donor);
                    held[product.contents] = std::mem::take(&mut held[donor.contents]);
                } else {
                    held[product.contents] = bytes;
                    live += bytes;
                    outcome.copied += if product.copies { bytes } else { 0 };
                }
                outcome.donors[product.contents] = donor.copied();
            }
            outcome.live.push(live);
            step.reads.iter().for_each(|&contents| readers[contents] -= 1);
            let touched =
                step.reads.iter().copied().chain(step.products.iter().map(|product| product.contents));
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
