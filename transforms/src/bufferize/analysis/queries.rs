//! What can be asked of an analysis, while it runs and when it is done.

use foldhash::{HashMap, HashSet};
use irdl_ir::prelude::*;

use super::alias_sets::{Obstacle, SetSummary};
use super::program::{OperandId, Program, TensorId};
use super::{Decision, FunctionSummary, OneShotAnalysis};
use crate::bufferize::options::Options;

/// What an op may ask while it describes itself.
pub struct Questions<'a> {
    pub(super) options: &'a Options,
    pub(super) copies_blindly: bool,
    pub(super) summaries: &'a HashMap<(Op, StringAttr), FunctionSummary>,
}

impl<'a> Questions<'a> {
    pub(in crate::bufferize) fn new(
        options: &'a Options,
        summaries: &'a HashMap<(Op, StringAttr), FunctionSummary>,
    ) -> Self {
        Self { options, summaries, copies_blindly: false }
    }

    /// The options of this run.
    pub fn options(&self) -> &'a Options {
        self.options
    }

    /// Whether the op's function is not analysed, so that each operand which is written gets a copy.
    pub fn copies_blindly(&self) -> bool {
        self.copies_blindly
    }

    /// What is known, or must be assumed, of the function that `name` means at `user`.
    pub fn function(&self, ir: &Ir, user: Op, name: StringAttr) -> Option<&'a FunctionSummary> {
        self.summaries.get(&(user.symbol_table(ir)?, name))
    }
}

/// Why an operand is not in place.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Conflict {
    /// `write` would overwrite the contents of `definition` before `read` needs them.
    ReadAfterWrite {
        /// The operand that needs the contents.
        read: Use,
        /// The operand that would be written in place.
        write: Use,
        /// The value whose contents they are.
        definition: Value,
    },
    /// The buffer of this value would be written.
    ReadOnly(Value),
    /// All runs of a parallel region would write one buffer at this operand.
    Race(Use),
}

impl Obstacle {
    fn explained(self, program: &Program) -> Conflict {
        match self {
            Self::Clobbers { read, write, definition } => Conflict::ReadAfterWrite {
                read: program[read].place,
                write: program[write].place,
                definition: program[definition].value,
            },
            Self::ReadOnly(tensor) => Conflict::ReadOnly(program[tensor].value),
            Self::Race(write) => Conflict::Race(program[write].place),
        }
    }
}

/// The error for an operand that must be in place and cannot be.
pub(super) fn refusal(ir: &Ir, program: &Program, operand: OperandId, obstacle: Obstacle) -> Diagnostic {
    let place = program[operand].place;
    let error = |why| {
        place.op().error(
            ir,
            format!("cannot be bufferized: operand #{} must be in place, but {why}", place.index()),
        )
    };
    let error = match obstacle.explained(program) {
        Conflict::ReadAfterWrite { read, .. } => {
            error("its old contents are still needed").note(read.op().location(ir), "they are read here")
        }
        Conflict::ReadOnly(value) => {
            error("its buffer is read-only").note(value.location(ir), "the buffer comes from here")
        }
        Conflict::Race(write) => {
            error("parallel runs would share its buffer").note(write.op().location(ir), "it is written here")
        }
    };
    error.help("give it a tensor of its own, with `bufferization.alloc_tensor() copy(...)`")
}

/// Which aliases [`OneShotAnalysis::trace_back`] follows.
#[derive(Clone, Copy, Default, Debug)]
#[non_exhaustive]
pub struct Traversal {
    /// Only those that are the same memory, element for element.
    pub equivalent_only: bool,
    /// Only those whose operand is in place.
    pub in_place_only: bool,
    /// Also return the values at which a path ends without a match.
    pub includes_leaves: bool,
}

impl OneShotAnalysis {
    /// The options with which it ran.
    pub fn options(&self) -> &Options {
        &self.options
    }

    pub(super) fn tensor(&self, value: Value) -> Option<TensorId> {
        self.program.tensor_ids.get(value).copied()
    }

    pub(super) fn summary(&self, value: Value) -> SetSummary {
        self.tensor(value).map(|tensor| self.aliases.summary(tensor)).unwrap_or_default()
    }

    /// The tensor operands, in the order of the analysed ops.
    pub(super) fn operands(&self) -> impl Iterator<Item = OperandId> {
        self.extents.iter().flat_map(|extent| extent.operands.clone()).map(OperandId)
    }

    /// Whether the op gets the operand's own buffer.
    pub fn is_in_place(&self, operand: Use) -> bool {
        self.program.operand_id(operand).is_some_and(|operand| self.is_placed(operand))
    }

    /// Why the operand is not in place.
    pub fn conflict(&self, operand: Use) -> Option<Conflict> {
        match self.decisions[self.program.operand_id(operand)?.0 as usize] {
            Decision::Refused(obstacle) => Some(obstacle.explained(&self.program)),
            _ => None,
        }
    }

    /// How many tensor operands are in place, and how many are not.
    pub fn decision_counts(&self) -> (usize, usize) {
        let in_place = self.operands().filter(|&operand| self.is_placed(operand)).count();
        (in_place, self.operands().count() - in_place)
    }

    /// A value that stands for all that may share a buffer with `value`.
    pub fn alias_set(&self, value: Value) -> Value {
        self.tensor(value).map_or(value, |tensor| self.program[self.aliases.partition.label(tensor)].value)
    }

    /// Whether two tensors may share memory.
    pub fn may_alias(&self, left: Value, right: Value) -> bool {
        self.alias_set(left) == self.alias_set(right)
    }

    /// A value that stands for all that are sure to have the same buffer as `value`.
    pub fn equivalence_class(&self, value: Value) -> Value {
        self.tensor(value).map_or(value, |tensor| self.program[self.equivalents.label(tensor)].value)
    }

    /// Whether two tensors are sure to have the same buffer.
    pub fn are_equivalent(&self, left: Value, right: Value) -> bool {
        self.equivalence_class(left) == self.equivalence_class(right)
    }

    /// The tensors that may share memory with `value`, itself first.
    pub fn aliases(&self, value: Value) -> impl Iterator<Item = Value> {
        self.tensor(value)
            .into_iter()
            .flat_map(|tensor| self.aliases.partition.members(tensor))
            .map(|member| self.program[member].value)
    }

    /// The values that may alias an operand if it is in place.
    pub fn aliasing_values(&self, operand: Use) -> impl Iterator<Item = Value> {
        let aliases =
            self.program.operand_id(operand).into_iter().flat_map(|operand| &self.program[operand].aliases);
        aliases.map(|alias| self.program[alias.0].value)
    }

    /// The operands that `value` may alias if they are in place.
    pub fn aliasing_operands(&self, value: Value) -> impl Iterator<Item = Use> {
        self.tensor(value)
            .into_iter()
            .flat_map(|tensor| &self.program[tensor].sources)
            .map(|&source| self.program[source].place)
    }

    /// Whether the contents of `value` are read, directly or through views.
    pub fn is_read(&self, value: Value) -> bool {
        self.tensor(value).is_some_and(|tensor| self.program[tensor].is_read)
    }

    /// Whether the buffer of `value` may be written in place, through any alias.
    pub fn is_written(&self, value: Value) -> bool {
        self.summary(value).is_written
    }

    /// The first op after `op` in the text that writes in place into a buffer which `value` may share.
    /// It answers only while the op's function is being reviewed.
    pub(in crate::bufferize) fn first_writer_after(&self, value: Value, op: Op) -> Option<Op> {
        let program = &self.program;
        let accesses = self.aliases.accesses.get(&self.aliases.partition.label(self.tensor(value)?))?;
        let write = accesses.all.first_write_after(program[*program.op_ids.get(op)?].leave)?;
        Some(program[program[write].op].op)
    }

    /// Whether the buffer of `value` may be one that must not be written.
    pub fn is_read_only(&self, value: Value) -> bool {
        self.summary(value).read_only.is_some()
    }

    /// Whether nothing was ever written to what `value` shows.
    pub fn has_undefined_contents(&self, value: Value) -> bool {
        self.tensor(value).is_some_and(|tensor| self.program[tensor].definitions.is_empty())
    }

    /// Whether `value` may share memory with an argument of `block` or with anything defined before that
    /// block, other than `except`.
    pub fn aliases_from_outside(&self, ir: &Ir, value: Value, block: Block, except: Option<Value>) -> bool {
        let is_inside = |other: Value| match other.definition(ir) {
            Definition::Argument(owner, _) if owner == block => false,
            _ => other
                .owner(ir)
                .zip(block.region(ir))
                .is_some_and(|(owner, region)| owner.ancestor_in(ir, region).is_some()),
        };
        let earliest =
            self.summary(value).earliest.into_iter().flatten().map(|member| self.program[member].value);
        earliest.filter(|&other| Some(other) != except).any(|other| !is_inside(other))
    }

    /// What the analysis found out about a function.
    pub fn function_summary(&self, ir: &Ir, function: impl Into<Op>) -> Option<&FunctionSummary> {
        let function: Op = function.into();
        self.summaries
            .get(&(function.parent(ir)?, function.symbol_name(ir)?))
            .filter(|summary| summary.is_analyzed)
    }

    /// Goes back from `value` through the operands that it may alias, and returns the first value on each path
    /// that `stops` accepts.
    pub fn trace_back(
        &self,
        value: Value,
        traversal: Traversal,
        mut stops: impl FnMut(Value) -> bool,
    ) -> Vec<Value> {
        let program = &self.program;
        let mut found = Vec::new();
        let mut seen = HashSet::default();
        let mut pending = Vec::from_iter(self.tensor(value));
        while let Some(tensor) = pending.pop() {
            if !seen.insert(tensor) {
                continue;
            }
            let is_followed = |&&source: &&OperandId| {
                (!traversal.equivalent_only || self.is_equivalent_alias(source, tensor))
                    && (!traversal.in_place_only || self.is_placed(source))
            };
            if stops(program[tensor].value) {
                found.push(program[tensor].value);
                continue;
            }
            let sources = &program[tensor].sources;
            let followed: List<TensorId> =
                sources.iter().filter(is_followed).map(|&source| program[source].tensor).collect();
            let is_leaf = sources.is_empty() || followed.len() < sources.len();
            if traversal.includes_leaves && is_leaf {
                found.push(program[tensor].value);
            }
            pending.extend(followed);
        }
        found
    }

    /// The writes whose contents `value` may show.
    pub fn definitions(&self, value: Value) -> Vec<Value> {
        let defines_itself =
            |value| self.tensor(value).is_some_and(|tensor| self.program[tensor].definitions == [tensor]);
        self.trace_back(value, Traversal::default(), defines_itself)
    }

    /// The operands whose very buffer `value` has, if they are in place.
    pub fn equivalent_operands(&self, value: Value) -> impl Iterator<Item = Use> {
        let tensor = self.tensor(value).into_iter();
        let sources = tensor.flat_map(move |tensor| {
            self.program[tensor].sources.iter().filter(move |&&it| self.is_equivalent_alias(it, tensor))
        });
        sources.map(|&source| self.program[source].place)
    }
}
