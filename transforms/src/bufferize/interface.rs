//! What an op tells bufferization about itself.

use irdl_dialects::slice::Slice;
use irdl_ir::prelude::*;

use super::analysis::{FunctionSummary, OneShotAnalysis, Questions};
use super::options::Options;
use super::rewrite::{BufferRewriter, BufferTypes};

/// An op on tensors that can be turned into ops on buffers.
///
/// A destination-style op needs no method at all: it reads its operands, updates its destinations, and is
/// rewritten to the same op on buffers. Another op describes its operands in [`access`](Self::access) and
/// rewrites itself in [`bufferize`](Self::bufferize).
#[irdl_interface]
pub trait Bufferizable {
    /// What the op does to the buffer of one tensor operand, if it gets that very buffer and no copy.
    fn access(self, ir: &Ir, operand: Use, _questions: &Questions<'_>) -> Access {
        Access::of_destination_style(ir, operand)
    }

    /// What the buffer of a tensor result, or of an argument of one of the op's regions, is like.
    fn origin(self, _ir: &Ir, _value: Value, _questions: &Questions<'_>) -> Origin {
        Origin::Writable
    }

    /// Whether a symbol stands for tensors that its operands, results and regions do not show, as a global does.
    fn holds_tensors(self, _ir: &Ir) -> bool {
        false
    }

    /// Whether the op reads each element of `read` only to write the element of `write` at the same place,
    /// so that both can be one buffer.
    fn is_elementwise(self, _ir: &Ir, _read: Use, _write: Use) -> bool {
        false
    }

    /// Whether the op's operand `read` is unharmed by `write`, for a reason that only the op knows.
    fn tolerates(self, _ir: &Ir, _read: Use, _write: Use) -> bool {
        false
    }

    /// The part of a tensor that the op takes out or puts in.
    fn subset(self, _ir: &Ir) -> Option<Subset> {
        None
    }

    /// How the op's regions run, where that is known better than from [`RegionBranch`]. Regions that neither
    /// describes are taken to repeat.
    fn schedule(self, _ir: &Ir) -> Option<Schedule> {
        None
    }

    /// Looks at the finished analysis. It may refuse it, or name operands in the op's regions that need a copy
    /// of their own, as a loop does that must not yield a buffer from outside.
    fn review(self, _ir: &Ir, _analysis: &OneShotAnalysis) -> Result<List<Use>, Diagnostic> {
        Ok(List::new())
    }

    /// The type of the buffer of a tensor result or region argument. By default it is that of the destination
    /// for a destination-style op, and otherwise that of a new allocation.
    ///
    /// It is not asked about a value that receives others through [`RegionBranch`] or [`Branch`].
    fn buffer_type(self, ir: &Ir, value: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        let destination =
            self.into().cast::<AnyDestinationStyle>(ir).and_then(|op| op.tied_destination(ir, value));
        match destination {
            Some(destination) => types.of(ir, destination.value(ir)),
            None => types.options().allocated_type(ir, value.ty(ir)),
        }
    }

    /// Replaces the op with ops on buffers. Copies are in place by now, so each operand's buffer is the op's
    /// to use as [`access`](Self::access) said.
    fn bufferize(self, rewriter: &mut BufferRewriter<'_, '_>) -> Result<(), Diagnostic> {
        rewriter.rebuild_on_buffers(self.into()).map(drop)
    }
}

/// What an op does to the buffer of one operand.
#[derive(Clone, Debug)]
pub struct Access {
    pub(super) reads: Reads,
    pub(super) writes: bool,
    pub(super) aliases: List<(Value, Relation)>,
    pub(super) placement: Placement,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Reads {
    No,
    Yes,
    IfRead(Value),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Placement {
    Free,
    InPlace,
    NeverCopied,
}

/// How the buffer of a value relates to that of the operand which it may alias.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Relation {
    /// It is the same memory, with the elements in the same order. The shape may differ.
    Equivalent,
    /// It is equivalent if the values of each pair turn out to be, as a loop's result is if its body yields
    /// the buffer that it was given.
    EquivalentIf(Vec<(Value, Value)>),
    /// It may share any part of the memory.
    Unknown,
}

impl Access {
    /// Only the shape is looked at.
    pub fn none() -> Self {
        Self { reads: Reads::No, writes: false, aliases: List::new(), placement: Placement::Free }
    }

    /// The contents are read.
    pub fn read() -> Self {
        Self::none().reading(true)
    }

    /// The contents are read and written, and `result` is the same buffer.
    pub fn update(result: Value) -> Self {
        Self::read().writing(true).aliased_by(result, Relation::Equivalent)
    }

    /// The contents are not touched, and `result` shows them.
    pub fn view(result: Value, relation: Relation) -> Self {
        Self::none().aliased_by(result, relation)
    }

    /// An update for a destination of a [`DestinationStyle`] op, and a read for any other operand.
    pub fn of_destination_style(ir: &Ir, operand: Use) -> Self {
        let result = operand.op().cast::<AnyDestinationStyle>(ir).and_then(|op| op.tied_result(ir, operand));
        result.map_or_else(Self::read, Self::update)
    }

    /// A view for an operand that a [`Branch`] passes to a block's argument, and a read for any other.
    pub fn of_branch(ir: &Ir, operand: Use) -> Self {
        let forwarded = operand
            .op()
            .cast::<AnyBranch>(ir)
            .map(|branch| branch.all_forwarded_operands(ir))
            .unwrap_or_default();
        let mut edges = forwarded.into_iter().zip(operand.op().successors(ir));
        let argument =
            edges.find_map(|(operands, block)| Some(block.argument(ir, operands.index_of(operand)?)));
        argument.map_or_else(Self::read, |argument| Self::view(argument, Relation::Equivalent))
    }

    /// An op of which nothing is known may do anything to its operands, and hand them on in any way.
    pub(super) fn of_unknown_op(ir: &Ir, op: Op, options: &Options) -> Self {
        let values =
            op.result_values(ir).chain(op.regions(ir).iter().flat_map(|region| region.arguments(ir)));
        // All of them are read-only, so the first decides as much as all would.
        let alias = values.filter(|value| options.is_tensor(ir, value.ty(ir))).take(1);
        alias.fold(Self::read().writing(true), |access, value| access.aliased_by(value, Relation::Unknown))
    }

    /// Says whether the contents matter. An operand that is written in part is read too, since the rest
    /// lives on in the result.
    pub fn reading(self, reads: bool) -> Self {
        Self { reads: if reads { Reads::Yes } else { Reads::No }, ..self }
    }

    /// Says that the contents matter only if `value` is read, as with a loop's region argument.
    pub fn reading_through(self, value: Value) -> Self {
        Self { reads: Reads::IfRead(value), ..self }
    }

    /// Says whether the buffer is written.
    pub fn writing(self, writes: bool) -> Self {
        Self { writes, ..self }
    }

    /// Adds a value that may share the operand's memory.
    pub fn aliased_by(mut self, value: Value, relation: Relation) -> Self {
        self.aliases.push((value, relation));
        self
    }

    /// Demands the operand's own buffer. Where that would be wrong, the analysis fails.
    pub fn in_place(self) -> Self {
        Self { placement: Placement::InPlace, ..self }
    }

    /// Says that a copy would be lost, so that none is made. Other operands give way to this one, and a conflict
    /// that remains is for [`Bufferizable::review`] to resolve.
    pub fn never_copied(self) -> Self {
        Self { placement: Placement::NeverCopied, ..self }
    }

    /// What a call does to its argument at `index`, by the summary of the function that it calls.
    pub fn of_call(ir: &Ir, call: Op, index: usize, summary: &FunctionSummary) -> Self {
        let argument = &summary.arguments[index];
        let relation =
            |result: usize| match (&argument.aliased_by[..], summary.results[result].equivalent_argument) {
                ([_], Some(equivalent)) if equivalent == index => Relation::Equivalent,
                _ => Relation::Unknown,
            };
        let aliases = argument
            .aliased_by
            .iter()
            .map(|&result| (call.result_at(ir, result), relation(result)))
            .collect();
        Self { aliases, ..Self::none().reading(argument.is_read).writing(argument.is_written) }
    }
}

/// What the buffer of a result or of a region's argument is like.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Origin {
    /// It may be written.
    Writable,
    /// It may be written, and holds nothing of value yet.
    Undefined,
    /// It must not be written.
    ReadOnly,
    /// It must not be written, and a call or an op that writes memory may change it, as a global's does.
    Borrowed,
    /// It may share memory with this earlier result of the same op, and is as writable as that.
    SharedWith(Value),
}

/// A part of a tensor that an op takes out or puts in.
#[derive(Clone)]
#[non_exhaustive]
pub enum Subset {
    /// The op's result is this slice of `source`.
    Extraction {
        /// The whole tensor.
        source: Use,
        /// The part.
        slice: Slice,
    },
    /// The op writes `source` over a slice of `destination`, or over all of it.
    Insertion {
        /// What is put in.
        source: Use,
        /// The whole tensor or memref.
        destination: Use,
        /// The part, unless that is the whole.
        slice: Option<Slice>,
    },
}

/// How the regions of an op run.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Schedule {
    /// At most one region runs, once.
    Exclusive,
    /// As `Exclusive`, and the region holds a fixed set of ops, so copies go before the op.
    Sealed,
    /// Regions may run again and again.
    Repeated,
    /// Runs of a region may overlap in time.
    Parallel,
}

impl Schedule {
    /// How the regions of `op` run.
    pub fn of(ir: &Ir, op: Op) -> Self {
        op.cast::<AnyBufferizable>(ir).and_then(|model| model.schedule(ir)).unwrap_or_else(|| {
            match op.cast::<AnyRegionBranch>(ir) {
                _ if op.has_trait::<IsolatedFromAbove>(ir) => Self::Exclusive,
                Some(op) if op.is_parallel(ir) => Self::Parallel,
                Some(op) if op.flows(ir).iter().all(|flow| flow.from.is_none() || flow.to.is_none()) => {
                    Self::Exclusive
                }
                _ => Self::Repeated,
            }
        })
    }
}

fn nearest_region(ir: &Ir, region: Region, schedules: &[Schedule]) -> Option<Region> {
    let mut around = std::iter::successors(Some(region), |region| region.parent_region(ir));
    around.find(|region| region.parent(ir).is_some_and(|op| schedules.contains(&Schedule::of(ir, op))))
}

/// The nearest region around `region` that may run more than once.
pub fn enclosing_repetitive_region(ir: &Ir, region: Region) -> Option<Region> {
    nearest_region(ir, region.parent_region(ir)?, &[Schedule::Repeated, Schedule::Parallel])
}

/// `region` or the nearest one around it whose runs may overlap in time.
pub fn parallel_region(ir: &Ir, region: Region) -> Option<Region> {
    nearest_region(ir, region, &[Schedule::Parallel])
}

/// A dialect's own type that has value semantics, as a tensor has, and that bufferizes to another type.
///
/// Where such a value meets an op that is not bufferized, a `builtin.unrealized_conversion_cast` stands between the two
/// types.
#[irdl_interface(on = Type)]
pub trait TensorLike {
    /// The type of the buffer.
    fn buffer_type(self, cx: &Context) -> Type;

    /// Creates an op whose result equals `value` but will have a buffer of its own, if there is such an op.
    fn copy(self, _rewriter: &mut Rewriter<'_>, _value: Value) -> Option<Value> {
        None
    }
}
