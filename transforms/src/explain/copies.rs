//! Finds the copies of a program, and puts the reason and the remedy of each into words.

use irdl_dialects::{arith, bufferization, func, linalg, memref, ml_program, scf, tensor};
use irdl_ir::prelude::*;

use super::Size;
use super::marks::{ARGUMENT, Cause, Marks};
use crate::buffer_flow::is_buffer;
use crate::bufferize::Schedule;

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

    fn is<O: OpDeclaration>(&self) -> bool {
        O::definitions().iter().any(|definition| definition.name == self.origin)
    }

    fn is_argument(&self) -> bool {
        self.origin.starts_with(ARGUMENT)
    }

    /// What a sentence calls the value that it defines.
    fn value(&self) -> String {
        if self.is_argument() { self.origin.clone() } else { format!("the result of '{}'", self.origin) }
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

    /// A few words for the kind of reason.
    pub fn title(&self) -> &'static str {
        match self {
            Self::Conflict { .. } => "The old contents are still needed",
            Self::ReadOnly(_) => "The buffer is read-only",
            Self::Race(_) => "Parallel runs would share a buffer",
            Self::Unanalyzed => "Not analysed",
            Self::Shared => "A loop passes on a shared buffer",
            Self::ChangingGlobal => "A global may change",
            Self::StoredGlobal => "Stored in a global",
            Self::Layout => "Another layout is needed",
            Self::Ownership => "The buffer is not owned",
            Self::OutParameter => "Returned through an argument",
            Self::FunctionValue => "Returned to an indirect call",
            Self::Inserted => "A part goes into a larger tensor",
            Self::OntoItself => "Copied onto itself",
            Self::Requested => "The input asks for it",
            Self::Lowered => "Made by a lowering",
        }
    }
}

/// One `memref.copy`, `bufferization.clone`, or `linalg.copy` between buffers.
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

impl ExplainedCopy {
    pub(super) fn of(ir: &Ir, op: Op) -> Option<Self> {
        let (ends, place) = (copied(ir, op)?, Place::of(ir, op));
        let ty = ends.map(|end| end.ty(ir)).into_iter().min_by_key(|&ty| Size::of(ir, ty).dynamic_count)?;
        Some(Self {
            op,
            ty: ty.cast::<MemRefType>(ir).map_or(ty, |ty| ty.with_layout(ir, None).into()),
            size: Size::of(ir, ty),
            is_in_loop: op.ancestors(ir).any(|around| repeats(ir, around)),
            reason: Reason::of(ir, op, &place, are_same_view(ir, ends)),
            place,
        })
    }

    /// The reason, as a clause.
    pub fn explanation(&self) -> String {
        let op = &self.place.origin;
        match &self.reason {
            Reason::Conflict { write, read, .. } if write == read => {
                format!("'{}' would overwrite what it still has to read", write.origin)
            }
            Reason::Conflict { write, read, .. } => {
                format!("'{}' would overwrite what '{}' still reads", write.origin, read.origin)
            }
            Reason::ReadOnly(definition) => {
                format!("{} would be written, but is read-only", definition.value())
            }
            Reason::Race(write) => format!("all parallel runs of '{}' would write one buffer", write.origin),
            Reason::Unanalyzed => format!("'{op}' may write its operand, and the analysis was skipped"),
            Reason::Shared if self.place.is::<tensor::ParallelInsertSliceOp>() => {
                "an update beside this one could overwrite its source".to_owned()
            }
            Reason::Shared => {
                format!("'{op}' passes on a buffer that the next iteration could not call its own")
            }
            Reason::ChangingGlobal => "the global may change while its old contents are needed".to_owned(),
            Reason::StoredGlobal => "a global has a buffer of its own".to_owned(),
            Reason::Layout => format!("'{op}' needs a layout that the buffer is not sure to have"),
            Reason::Ownership => {
                format!("'{op}' must hand over a buffer that can be freed, and may not own this one")
            }
            Reason::OutParameter => "the result was not computed in the caller's buffer".to_owned(),
            Reason::FunctionValue => "a function that is used as a value must return new buffers".to_owned(),
            Reason::Inserted => format!("'{op}' has a part that was not computed in its place"),
            Reason::OntoItself => {
                format!("'{op}' finds its source already in place, and copies it onto itself")
            }
            Reason::Requested => format!("'{op}' asks for it"),
            Reason::Lowered => format!("'{op}' is lowered to it"),
        }
    }

    /// The places that take part, each with its role.
    pub fn notes(&self) -> Vec<(&Place, String)> {
        match &self.reason {
            Reason::Conflict { write, read, definition } => vec![
                (write, "the write".to_owned()),
                (
                    read,
                    if self.is_in_loop { "the read, in this or a later iteration" } else { "the later read" }
                        .to_owned(),
                ),
                (definition, format!("the definition that they share: {}", definition.value())),
            ],
            Reason::ReadOnly(definition) => vec![(definition, "the read-only definition".to_owned())],
            Reason::Race(write) => vec![(write, "the write".to_owned())],
            _ => Vec::new(),
        }
    }

    /// What would remove the copy.
    pub fn remedy(&self) -> &'static str {
        match &self.reason {
            Reason::Conflict { write, read, .. } if write == read => {
                "give the op a destination that shares nothing with its other operands, or with its other runs in a loop"
            }
            Reason::Conflict { .. } if self.is_in_loop => {
                "carry the written tensor through the loop and read it before the write, or give the write a destination of its own"
            }
            Reason::Conflict { .. } => "read before the write, or give the write a destination of its own",
            Reason::ReadOnly(definition) => read_only_remedy(definition),
            Reason::Race(_) => {
                "write into a slice of a shared output, or into a tensor that is made inside the loop"
            }
            Reason::Unanalyzed => "leave out `copy-before-write` and `no-analysis-func-filter`",
            Reason::Shared if self.place.is::<tensor::ParallelInsertSliceOp>() => {
                "compute each source in the very slice that it is inserted into"
            }
            Reason::Shared if self.place.is::<scf::ConditionOp>() => {
                "pass each tensor round the loop at one position, updated in place"
            }
            Reason::Shared => {
                "yield an update of the iteration's own argument, or a tensor that is made in the loop"
            }
            Reason::ChangingGlobal => "finish reading it before any store or call, and do not return it",
            Reason::StoredGlobal => {
                "make it a `memref.global`, and compute in `bufferization.to_tensor` of that"
            }
            Reason::Layout if self.place.is::<func::ReturnOp>() || self.place.is::<func::CallOp>() => {
                "pass the whole tensor rather than a slice, or bufferize with `function-boundary-type-conversion=infer-layout-map`"
            }
            Reason::Layout => {
                "reshape or convert the whole tensor before slicing it, and give arguments the identity layout"
            }
            Reason::Ownership => {
                "return or yield a new buffer, once, rather than an argument, a constant or a global"
            }
            Reason::OutParameter => {
                "return a whole allocation, and use `hoist-static-allocs` or `hoist-dynamic-allocs`"
            }
            Reason::FunctionValue => "call the function by its name",
            Reason::Inserted => {
                "compute the part into a `tensor.extract_slice` of the whole; if it is an argument, pass the whole instead"
            }
            Reason::OntoItself => "run `--cse --canonicalize`",
            Reason::Requested => "use the source itself, or compute it in the target",
            Reason::Lowered => "replace the op with ones that work in place",
        }
    }

    /// What `--explain-copies` shows.
    pub fn to_remark(&self, cx: &Context) -> Diagnostic {
        let size = if self.size.is_static() { self.size.to_string() } else { "a dynamic size".to_owned() };
        let repetition = if self.is_in_loop { " in each iteration" } else { "" };
        let message = format!("copy of {size} ({}){repetition}: {}", self.ty.display(cx), self.explanation());
        let remark = Diagnostic::remark(message).at(self.place.location).help(self.remedy());
        self.notes().into_iter().fold(remark, |remark, (place, role)| remark.note(place.location, role))
    }
}

fn read_only_remedy(definition: &Place) -> &'static str {
    if definition.is_argument() && definition.origin.contains(func::FuncOp::definitions()[0].name) {
        "mark the argument `{bufferization.writable = true}`, which needs function boundaries to be bufferized, or write into another tensor"
    } else if definition.is::<arith::ConstantOp>() {
        "start from `linalg.fill` of a `tensor.empty`, or make the constant an input of the op"
    } else if definition.is::<bufferization::ToTensorOp>() {
        "mark the `to_tensor` as `writable`, or write into another tensor"
    } else {
        "write into another tensor, and make this one an input of the op"
    }
}
