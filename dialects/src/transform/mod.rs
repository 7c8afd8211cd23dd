//! The `transform` dialect, in part: scripts that say, as IR, how to transform other IR.
//!
//! The IR that a script works on is its *payload*, and a script's values are *handles* to lists of payload ops.

mod bufferization;
mod handles;
mod sequence;
mod tiling;

pub use bufferization::*;
pub use handles::*;
use irdl_ir::prelude::*;
pub use sequence::*;
pub use tiling::*;

/// Sequences, handles, and the ops that tile and bufferize.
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
        OneShotBufferizeOp,
        TileUsingForOp,
        TileUsingForallOp,
        FuseOp
    ),
    types(AnyOpType, OperationType)
)]
pub struct TransformDialect;

/// The op may erase or replace the payload of its operands. No handle to those ops, or to ops inside
/// them, may be used after it.
pub struct ConsumesOperands;

impl OpTrait for ConsumesOperands {}

/// As [`ConsumesOperands`], but the op only reads the payload of its other operands.
pub struct ConsumesFirstOperand;

impl OpTrait for ConsumesFirstOperand {}
