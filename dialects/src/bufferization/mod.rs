//! The `bufferization` dialect: the ops at the border between tensors and buffers.

mod buffer;
mod canonicalize;
mod constraint;
#[cfg(feature = "execute")]
mod execute;
mod fold;
mod inlining;
mod layout;
mod tensor;

pub use buffer::*;
pub use canonicalize::add_dealloc_canonicalizations;
pub use constraint::*;
#[cfg(feature = "execute")]
pub use execute::MEANINGS;
use irdl_ir::prelude::*;
pub use layout::cast_or_copy;
pub use tensor::*;

/// Ops that steer bufferization, that join its two sides, and that free its buffers.
#[irdl_dialect(
    name = "bufferization",
    ops(
        AllocTensorOp,
        CloneOp,
        DeallocOp,
        DeallocTensorOp,
        MaterializeInDestinationOp,
        ToBufferOp,
        ToTensorOp
    )
)]
pub struct BufferizationDialect;
