//! Puts the reason for a copy, and its remedy, into words.

use irdl_dialects::{arith, bufferization, func, scf, tensor};
use irdl_ir::prelude::*;

use super::{ExplainedCopy, Need, Place, Reason};
use crate::marks::ARGUMENT;

impl Place {
    fn is_argument(&self) -> bool {
        self.origin.starts_with(ARGUMENT)
    }

    /// What a sentence calls the value that it defines.
    fn value(&self) -> String {
        if self.is_argument() { self.origin.clone() } else { format!("the result of '{}'", self.origin) }
    }
}

impl Need {
    fn clause(&self) -> String {
        match self {
            Self::Written(user) => format!(", which '{}' updates", user.origin),
            Self::Contiguous(user) => format!(", which '{}' takes as a buffer of its own", user.origin),
            Self::Read(user) => format!(", which '{}' reads", user.origin),
            Self::Stored => String::new(),
        }
    }

    fn user(&self) -> Option<&Place> {
        match self {
            Self::Written(user) | Self::Contiguous(user) | Self::Read(user) => Some(user),
            Self::Stored => None,
        }
    }

    fn remedy(&self) -> &'static str {
        match self {
            Self::Written(_) => "make it an input of an op, rather than its destination",
            Self::Contiguous(_) => {
                "reshape or pass on its source, and let the ops that read that rearrange it"
            }
            Self::Read(_) => "read its source through an indexing map of a `linalg.generic`",
            Self::Stored => "compute its source in the layout that is wanted",
        }
    }
}

impl Reason {
    /// A few words for the kind of reason.
    pub fn title(&self) -> &'static str {
        match self {
            Self::Conflict { .. } => "The old contents are still needed",
            Self::ReadOnly(_) => "The buffer is read-only",
            Self::Race(_) => "Parallel runs would share a buffer",
            Self::Unanalyzed => "Not analysed",
            Self::Shared => "A shared buffer is passed on",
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
            Self::Broadcast(_) => "A broadcast is stored",
            Self::Transposition(_) => "A transposition is stored",
        }
    }
}

impl ExplainedCopy {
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
            Reason::Shared if self.place.is::<bufferization::ToBufferOp>() => {
                "the tensor's buffer could be overwritten while the memref is still in use".to_owned()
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
            Reason::Broadcast(need) => format!("'{op}' stores a broadcast{}", need.clause()),
            Reason::Transposition(need) => format!("'{op}' stores a transposition{}", need.clause()),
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
            Reason::Broadcast(need) | Reason::Transposition(need) => {
                need.user().map(|user| (user, "the op that needs it".to_owned())).into_iter().collect()
            }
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
            Reason::Shared if self.place.is::<bufferization::ToBufferOp>() => {
                "finish with the memref before the tensor is updated, and do not return it"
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
            Reason::Broadcast(need) | Reason::Transposition(need) => need.remedy(),
        }
    }

    /// What `--explain-copies` shows.
    pub fn to_remark(&self, cx: &Context) -> Diagnostic {
        let size = match &self.formula {
            Some(formula) => format!("{formula} bytes"),
            None if self.size.is_static() => self.size.to_string(),
            None => "a dynamic size".to_owned(),
        };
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
    } else if definition.is::<tensor::ExtractSliceOp>() {
        "give the slice constant strides other than 0, so that no two of its elements can lie in one place"
    } else {
        "write into another tensor, and make this one an input of the op"
    }
}
