//! Finds the copies of a program, and the reason for each.

use irdl_dialects::{bufferization, func, linalg, memref, ml_program, scf, tensor};
use irdl_ir::prelude::*;

use super::moves::stored_move;
use super::{Need, Size};
use crate::buffer_flow::is_buffer;
use crate::bufferize::Schedule;
use crate::marks::{Cause, Marks};
use crate::pipeline::Sizes;

/// How many views deep two buffers are compared.
const MOST_VIEWS: usize = 16;

/// An op or a block argument of the input.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Place {
    /// Where it stands.
    pub location: Location,
    /// An op's name, or `argument #0 of 'func.func'`.
    pub origin: String,
}

impl Place {
    /// What `op` was made from, or `op` itself if that was not marked.
    pub(super) fn of(ir: &Ir, op: Op) -> Self {
        Self::at(ir, op.location(ir), op.name(ir))
    }

    fn at(cx: &Context, location: Location, otherwise: &str) -> Self {
        match Marks::of(cx, location) {
            Some(marks) => Self { location: marks.unmarked, origin: marks.origin.as_str(cx).into_owned() },
            None => Self { location, origin: otherwise.to_owned() },
        }
    }

    pub(super) fn is<O: OpDeclaration>(&self) -> bool {
        O::definitions().iter().any(|definition| definition.name == self.origin)
    }
}

/// Why a copy is there.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Reason {
    /// Without it, a write would spoil what a read needs.
    Conflict {
        /// The op that would write in place.
        write: Place,
        /// The op that needs the old contents.
        read: Place,
        /// Where those come from.
        definition: Place,
    },
    /// The buffer that is defined there must not be written.
    ReadOnly(Place),
    /// Parallel runs of that op would write one buffer.
    Race(Place),
    /// The analysis was skipped.
    Unanalyzed,
    /// A loop would pass on a buffer that is not its own, or parallel updates would overwrite their sources.
    Shared,
    /// A global may change while what was loaded from it is needed.
    ChangingGlobal,
    /// A tensor is stored in a global.
    StoredGlobal,
    /// The buffer does not have the layout that is asked for.
    Layout,
    /// A buffer that is not owned is handed to something that will free it.
    Ownership,
    /// A result goes into an argument of the caller's.
    OutParameter,
    /// A function that is used as a value must return new buffers.
    FunctionValue,
    /// A part goes into a slice, a pad or a concatenation.
    Inserted,
    /// The source is the target.
    OntoItself,
    /// The input asks for it.
    Requested,
    /// The lowering of the op that it comes from makes it.
    Lowered,
    /// A broadcast is stored.
    Broadcast(Need),
    /// A transposition is stored.
    Transposition(Need),
}

impl Reason {
    fn of(ir: &Ir, op: Op, place: &Place, is_onto_itself: bool) -> Self {
        let at = |location| Place::at(ir, location, "an op");
        match Marks::of(ir, op.location(ir)).and_then(|marks| marks.cause) {
            _ if is_onto_itself => Self::OntoItself,
            Some(Cause::Conflict { write, read, definition }) => {
                Self::Conflict { write: at(write), read: at(read), definition: at(definition) }
            }
            Some(Cause::ReadOnly(definition)) => Self::ReadOnly(at(definition)),
            Some(Cause::Race(write)) => Self::Race(at(write)),
            Some(Cause::Unanalyzed) => Self::Unanalyzed,
            Some(Cause::Shared) => Self::Shared,
            Some(Cause::Borrowed) => Self::ChangingGlobal,
            Some(Cause::Layout) => Self::Layout,
            Some(Cause::Ownership) => Self::Ownership,
            Some(Cause::OutParameter) => Self::OutParameter,
            None => Self::of_origin(place),
        }
    }

    fn of_origin(place: &Place) -> Self {
        macro_rules! by_origin {
            ($($($op:ty)|+ => $reason:ident,)*) => {
                $(if $(place.is::<$op>())||+ { Self::$reason } else)* { Self::Lowered }
            };
        }
        by_origin! {
            tensor::InsertSliceOp | tensor::ParallelInsertSliceOp | tensor::PadOp | tensor::ConcatOp => Inserted,
            tensor::CollapseShapeOp | tensor::ReshapeOp | bufferization::ToBufferOp => Layout,
            memref::CopyOp | memref::ReallocOp | linalg::CopyOp | bufferization::CloneOp => Requested,
            bufferization::AllocTensorOp | bufferization::MaterializeInDestinationOp => Requested,
            scf::ForallOp | scf::InParallelOp => Inserted,
            ml_program::GlobalStoreOp => StoredGlobal,
            func::FuncOp => FunctionValue,
        }
    }
}

/// One `memref.copy`, `bufferization.clone`, or `linalg` op that copies, broadcasts or transposes a buffer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplainedCopy {
    /// The op that copies.
    pub op: Op,
    /// The op of the input for which it was made.
    pub place: Place,
    /// The type of what is copied, without a layout.
    pub ty: Type,
    /// How much one run of it copies.
    pub size: Size,
    /// The same in bytes, if that is dynamic and follows from the function's arguments.
    pub formula: Option<String>,
    /// Whether it stands in a region that may run more than once.
    pub is_in_loop: bool,
    /// Why it is there.
    pub reason: Reason,
}

/// The copies in `root`, in the order of the text. Unless [`mark_origins`](super::mark_origins) ran before the
/// passes that made them, each counts as the input's own.
pub fn explain_copies(ir: &Ir, root: impl Into<Op>) -> Vec<ExplainedCopy> {
    root.into().walk::<Op>(ir).filter_map(|op| ExplainedCopy::of(ir, op)).collect()
}

/// The source and the target.
fn copied(ir: &Ir, op: Op) -> Option<[Value; 2]> {
    if let Some(copy) = op.cast::<memref::CopyOp>(ir) {
        return Some([copy.source(ir), copy.target(ir)]);
    }
    if let Some(clone) = op.cast::<bufferization::CloneOp>(ir) {
        return Some([clone.input(ir), clone.output(ir)]);
    }
    let copy = op.cast::<linalg::CopyOp>(ir)?;
    let ends = [*copy.inputs(ir).first()?, *copy.outputs(ir).first()?];
    let [from, to] = ends.map(|end| is_buffer(ir, end).then(|| end.ty(ir).element_type_or_self(ir)));
    (from? == to?).then_some(ends)
}

fn bytes_in_arguments(ir: &Ir, buffer: Value) -> Option<String> {
    let mut sizes = Sizes::default();
    let bytes = sizes.bytes(ir, buffer)?;
    sizes.display(ir, &bytes)
}

fn are_same_view(ir: &Ir, [mut left, mut right]: [Value; 2]) -> bool {
    for _ in 0..MOST_VIEWS {
        match left.defined_by::<memref::SubViewOp>(ir).zip(right.defined_by::<memref::SubViewOp>(ir)) {
            Some((one, other)) if one.slice(ir).is_same(ir, &other.slice(ir)) => {
                (left, right) = (one.source(ir), other.source(ir));
            }
            _ => break,
        }
    }
    left == right
}

/// Whether the regions of `op` may run more than once.
pub(super) fn repeats(ir: &Ir, op: Op) -> bool {
    !op.regions(ir).is_empty() && matches!(Schedule::of(ir, op), Schedule::Repeated | Schedule::Parallel)
}

fn is_in_loop(ir: &Ir, op: Op) -> bool {
    let mut regions = std::iter::successors(op.parent_region(ir), |region| region.parent_region(ir));
    regions.any(|region| {
        let Some(holder) = region.parent(ir) else { return false };
        match holder.cast::<AnyRegionBranch>(ir) {
            // This spares listing all flows of a wide op for each copy in it.
            Some(branch) if !branch.is_parallel(ir) => branch.repeats(ir, region),
            _ => repeats(ir, holder),
        }
    })
}

impl ExplainedCopy {
    pub(super) fn of(ir: &Ir, op: Op) -> Option<Self> {
        let moved = stored_move(ir, op);
        let ends = moved.as_ref().map(|&(target, _)| [target; 2]).or_else(|| copied(ir, op))?;
        let place = Place::of(ir, op);
        let ty = ends.map(|end| end.ty(ir)).into_iter().min_by_key(|&ty| Size::of(ir, ty).dynamic_count)?;
        let reason =
            moved.map_or_else(|| Reason::of(ir, op, &place, are_same_view(ir, ends)), |(_, reason)| reason);
        Some(Self {
            op,
            ty: ty.cast::<MemRefType>(ir).map_or(ty, |ty| ty.with_layout(ir, None).into()),
            size: Size::of(ir, ty),
            is_in_loop: is_in_loop(ir, op),
            formula: if Size::of(ir, ty).is_static() { None } else { bytes_in_arguments(ir, ends[1]) },
            reason,
            place,
        })
    }
}
