//! xDSL's `stencil` dialect: one computation, applied at every point of a grid.
//!
//! A *field* is memory and a *temp* is a value. A kernel loads temps from fields, applies stencils to them,
//! and stores the results. Both are indexed by the grid's own coordinates, which may be negative.

mod access;
mod apply;
mod bounds;
mod canonicalize;
#[cfg(feature = "execute")]
mod execute;
mod field;
mod reduce;
mod temp;
mod types;

pub use access::*;
pub use apply::*;
pub use bounds::*;
pub use canonicalize::*;
#[cfg(feature = "execute")]
pub use execute::{MEANINGS, representation};
pub use field::*;
use irdl_ir::prelude::*;
pub use reduce::*;
pub use temp::*;
pub use types::*;

/// Stencil computations on grids of up to three dimensions.
#[irdl_dialect(
    name = "stencil",
    ops(
        AccessOp,
        AllocOp,
        ApplyOp,
        BufferOp,
        CastOp,
        CombineOp,
        DynAccessOp,
        ExternalLoadOp,
        ExternalStoreOp,
        IndexOp,
        LoadOp,
        ReduceOp,
        ReturnOp,
        StoreOp,
        StoreResultOp,
        YieldOp
    ),
    types(FieldType, ResultType, TempType),
    attributes(BoundsAttr, IndexAttr)
)]
pub struct StencilDialect;
