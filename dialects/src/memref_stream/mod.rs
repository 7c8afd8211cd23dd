//! xDSL's `memref_stream` dialect: loop nests of fixed size over memrefs, and streams of their elements.

mod attributes;
#[cfg(feature = "execute")]
mod execute;
mod generic;
mod stream;
mod syntax;

pub use attributes::*;
#[cfg(feature = "execute")]
pub use execute::MEANINGS;
pub use generic::*;
use irdl_ir::prelude::*;
pub use stream::*;

/// Kernels for accelerators that fetch elements in a fixed order.
#[irdl_dialect(
    name = "memref_stream",
    ops(GenericOp, YieldOp, FillOp, StreamingRegionOp, ReadOp, WriteOp),
    types(ReadableStreamType, WritableStreamType),
    attributes(IteratorType, StridePattern)
)]
pub struct MemRefStreamDialect;
