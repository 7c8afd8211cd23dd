//! The `memref` dialect: allocating, accessing and viewing buffers.

mod access;
mod allocation;
mod atomic;
mod canonicalize;
mod cast;
mod dma;
#[cfg(feature = "execute")]
pub(crate) mod execute;
mod fold;
mod global;
mod layout;
mod metadata;
pub(crate) mod prefetch;
mod reshape;
mod scope;
mod speculation;
mod stack;
mod view;

pub use access::*;
pub use allocation::*;
pub use atomic::*;
#[cfg(feature = "vector")]
pub(crate) use canonicalize::absorb_casts;
pub use cast::*;
pub use dma::*;
#[cfg(feature = "execute")]
pub use execute::MEANINGS;
pub use global::*;
use irdl_ir::prelude::*;
pub use layout::{Alignment, Strided, has_identity_or_unit_layout};
pub use metadata::*;
pub use reshape::*;
pub use scope::*;
pub use view::*;

/// Ops on buffers that make sense for any element type.
#[irdl_dialect(
    name = "memref",
    ops(
        AllocLikeOp,
        AllocaScopeOp,
        AllocaScopeReturnOp,
        AssumeAlignmentOp,
        AtomicRMWOp,
        AtomicYieldOp,
        CastOp,
        CollapseShapeOp,
        CopyOp,
        DeallocOp,
        DimOp,
        DistinctObjectsOp,
        DmaStartOp,
        DmaWaitOp,
        ExpandShapeOp,
        ExtractAlignedPointerAsIndexOp,
        ExtractStridedMetadataOp,
        GenericAtomicRMWOp,
        GetGlobalOp,
        GlobalOp,
        LoadOp,
        MemorySpaceCastOp,
        PrefetchOp,
        RankOp,
        ReallocOp,
        ReinterpretCastOp,
        ReshapeOp,
        StoreOp,
        SubViewOp,
        TransposeOp,
        ViewOp
    ),
    materialize_constant = crate::arith::ConstantOp::materialize
)]
pub struct MemRefDialect;
