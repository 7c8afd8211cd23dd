//! The `transform` dialect, in part: scripts that say, as IR, how to transform other IR.
//!
//! The IR that a script works on is its *payload*, and a script's values are *handles* to lists of payload ops.

mod bufferization;
mod handles;
mod sequence;

pub use bufferization::*;
pub use handles::*;
use irdl_ir::prelude::*;
pub use sequence::*;

/// Sequences, handles, and the ops that bufferize.
#[irdl_dialect(
    name = "transform",
    partial,
    ops(
        NamedSequenceOp,
        SequenceOp,
        IncludeOp,
        YieldOp,
        MatchOp,
        CastOp,
        GetParentOp,
        MergeHandlesOp,
        BufferLoopHoistingOp,
        EliminateEmptyTensorsOp,
        EmptyTensorToAllocTensorOp,
        OneShotBufferizeOp
    ),
    types(AnyOpType, OperationType)
)]
pub struct TransformDialect;

/// The op may erase or replace the payload of its operands. No handle to those ops, or to ops inside
/// them, may be used after it.
pub struct ConsumesOperands;

impl OpTrait for ConsumesOperands {}
