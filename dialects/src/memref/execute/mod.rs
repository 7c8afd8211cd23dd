//! What the ops do when they run.

mod contents;
pub(crate) mod dma;
mod views;

use irdl_ir::interpreter::Execute;

use super::*;

crate::execution::meanings! {
    Execute: AllocLikeOp, ReallocOp, DeallocOp, AllocaScopeOp, GetGlobalOp, LoadOp, StoreOp, CopyOp, PrefetchOp,
        AtomicRMWOp, GenericAtomicRMWOp, DmaStartOp, DmaWaitOp, CastOp, MemorySpaceCastOp, AssumeAlignmentOp,
        DistinctObjectsOp, DimOp, RankOp, ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, SubViewOp,
        ReinterpretCastOp, TransposeOp, ViewOp, ReshapeOp, ExpandShapeOp, CollapseShapeOp;
}
