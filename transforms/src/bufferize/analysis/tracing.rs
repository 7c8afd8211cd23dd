//! Follows a tensor back through the operands that it may alias, to prove where in a buffer it lies.
//!
//! ```mlir
//! %part = tensor.extract_slice %whole[2] [4] [1]
//! %new = linalg.fill ... outs(%part)       // leads to %part, and so lies in that slice of %whole
//! ```
//!
//! At each step the op either keeps its operand's buffer or gets a new one. So what is proved has the form
//! "it lies there, or it shares no memory at all", which holds whatever is decided about the steps.

use foldhash::HashMap;
use irdl_ir::prelude::*;

use super::program::{Maker, OpId, OperandId, Program, TensorId};
use super::slices::are_same_slices;
use crate::bufferize::interface::Subset;

/// What is to be proved of a tensor.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Goal {
    /// It is the buffer of this tensor, element for element.
    SameBufferAs(TensorId),
    /// It lies within the slice that this insertion overwrites.
    Within(OpId),
    /// As `Within`, and its elements have the order of the slice. A tensor with as many elements as the slice,
    /// such as the one that is inserted, then is the slice, element for element.
    InOrderWithin(OpId),
}

/// Where the paths back from a tensor end. Of several paths, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum End {
    /// At another whole buffer, which is either the same memory or none of it.
    Unrelated,
    /// At the goal.
    Found,
    /// Somewhere that may overlap the goal in any way.
    Lost,
}

pub(super) struct Tracer<'a> {
    ir: &'a Ir,
    program: &'a Program,
    /// A long chain is asked about from each of its links, so answers are kept.
    known: HashMap<(TensorId, Goal), End>,
}

impl<'a> Tracer<'a> {
    pub fn new(ir: &'a Ir, program: &'a Program) -> Self {
        Self { ir, program, known: HashMap::default() }
    }

    /// Whether some path back from `start` reaches the goal, and none is lost.
    pub fn leads_to(&mut self, start: TensorId, goal: Goal) -> bool {
        if let Some(end) = self.end_at(start, goal) {
            return end == End::Found;
        }
        let program = self.program;
        // A depth-first search. A tensor stays on the stack until all of its sources are known.
        let mut pending = vec![start];
        while let Some(&tensor) = pending.last() {
            let depth = pending.len();
            let mut worst = End::Unrelated;
            if !self.known.contains_key(&(tensor, goal)) {
                for source in program[tensor].sources.iter().map(|&source| program[source].tensor) {
                    match self.known.get(&(source, goal)).copied().or_else(|| self.end_at(source, goal)) {
                        Some(end) => worst = worst.max(end),
                        None => pending.push(source),
                    }
                }
            }
            if pending.len() == depth {
                self.known.entry((tensor, goal)).or_insert(worst);
                pending.pop();
            }
        }
        self.known[&(start, goal)] == End::Found
    }

    /// How a path ends at `tensor`, or `None` if it goes on to the tensor's sources.
    fn end_at(&self, tensor: TensorId, goal: Goal) -> Option<End> {
        match goal {
            Goal::SameBufferAs(wanted) => self.end_in_search_of_buffer(tensor, wanted),
            Goal::Within(insertion) => self.end_in_search_of_slice(tensor, insertion),
            Goal::InOrderWithin(insertion) => {
                let end = self.end_in_search_of_slice(tensor, insertion);
                if end.is_none() && !self.program.keeps_order_of_sources(self.ir, tensor) {
                    return Some(End::Lost);
                }
                end
            }
        }
    }

    fn end_in_search_of_buffer(&self, tensor: TensorId, wanted: TensorId) -> Option<End> {
        let program = self.program;
        if tensor == wanted {
            return Some(End::Found);
        }
        let shape =
            |tensor: TensorId| program[tensor].value.ty(self.ir).cast::<ShapedType>(self.ir)?.shape(self.ir);
        let keeps_places = |&source: &OperandId| {
            let shapes = shape(tensor).zip(shape(program[source].tensor));
            program.is_stated_equivalent(source, tensor)
                && shapes.is_none_or(|(left, right)| shapes_compatible(left, right))
        };
        // Tensors are numbered in order, so a path that has passed the goal's number cannot reach it.
        if !self.is_leaf(tensor) && tensor > wanted && program[tensor].sources.iter().all(keeps_places) {
            return None;
        }
        Some(if program[tensor].may_be_slice { End::Lost } else { End::Unrelated })
    }

    fn end_in_search_of_slice(&self, tensor: TensorId, insertion: OpId) -> Option<End> {
        let program = self.program;
        let Some(Subset::Insertion { destination, slice: inserted, .. }) = program.subset(self.ir, insertion)
        else {
            return Some(End::Lost);
        };
        let Maker::Op(maker) = program[tensor].maker else { return Some(End::Lost) };
        let whole = destination.value(self.ir);
        let is_the_slice = match (inserted, program.subset(self.ir, maker)) {
            (None, _) => program[tensor].value == whole,
            (Some(inserted), Some(Subset::Extraction { source, slice })) => {
                source.value(self.ir) == whole && are_same_slices(self.ir, slice, inserted)
            }
            _ => false,
        };
        if is_the_slice {
            return Some(End::Found);
        }
        let is_older_than_whole = program.tensor_ids.get(whole).is_none_or(|&whole| tensor <= whole);
        if self.is_leaf(tensor) || is_older_than_whole { Some(End::Lost) } else { None }
    }

    /// Whether a path cannot go on from `tensor`. It never follows a loop's back edge, so it always ends.
    fn is_leaf(&self, tensor: TensorId) -> bool {
        let facts = &self.program[tensor];
        matches!(facts.maker, Maker::Block(_))
            || facts.sources.is_empty()
            || facts.sources.iter().any(|&source| self.program[source].tensor >= tensor)
    }
}
