//! The `vector` dialect: computing on vectors of any rank, fixed or scalable, and moving them to and from
//! memory.

mod attributes;
mod canonicalize;
mod cast;
mod constraint;
mod contract;
mod element;
#[cfg(feature = "execute")]
mod execute;
mod mask;
mod memory;
mod misc;
mod permute;
mod reduce;
mod shape;
mod slice;
mod transfer;
mod transfer_syntax;

pub use attributes::*;
pub use cast::*;
pub use constraint::*;
pub use contract::*;
pub use element::*;
#[cfg(feature = "execute")]
pub use execute::MEANINGS;
use irdl_ir::prelude::*;
pub use mask::*;
pub use memory::*;
pub use misc::*;
pub use permute::*;
pub use reduce::*;
pub use slice::*;
pub use transfer::*;

/// Ops on whole vectors, independent of any machine's registers.
#[irdl_dialect(
    name = "vector",
    ops(
        BitCastOp,
        BroadcastOp,
        CompressStoreOp,
        ConstantMaskOp,
        ContractionOp,
        CreateMaskOp,
        DeinterleaveOp,
        ExpandLoadOp,
        ExtractOp,
        ExtractStridedSliceOp,
        FMAOp,
        FromElementsOp,
        GatherOp,
        InsertOp,
        InsertStridedSliceOp,
        InterleaveOp,
        LoadOp,
        MaskOp,
        MaskedLoadOp,
        MaskedStoreOp,
        MultiDimReductionOp,
        OuterProductOp,
        PrintOp,
        ReductionOp,
        ScalableExtractOp,
        ScalableInsertOp,
        ScanOp,
        ScatterOp,
        ShapeCastOp,
        ShuffleOp,
        StepOp,
        StoreOp,
        ToElementsOp,
        TransferReadOp,
        TransferWriteOp,
        TransposeOp,
        TypeCastOp,
        VectorScaleOp,
        YieldOp
    ),
    attributes(CombiningKind, IteratorType, PrintPunctuation),
    materialize_constant = crate::arith::ConstantOp::materialize
)]
pub struct VectorDialect;
