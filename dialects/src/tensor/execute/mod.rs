//! What the ops do when they run.

mod parts;
mod wholes;

use irdl_ir::interpreter::Execute;

use super::*;

crate::execution::meanings! {
    Execute: EmptyOp, FromElementsOp, SplatOp, GenerateOp, DimOp, RankOp, CastOp, BitcastOp, ReshapeOp, ExpandShapeOp,
        CollapseShapeOp, ExtractOp, InsertOp, ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp, ConcatOp, PadOp,
        GatherOp, ScatterOp;
}
