//! The `tensor` dialect: making, reading, slicing and reshaping immutable arrays.

mod canonicalize;
mod creation;
mod element;
#[cfg(feature = "execute")]
mod execute;
mod fold;
mod gather;
mod pad;
mod reshape;
mod shape;
mod slice;
mod speculation;

#[cfg(feature = "linalg")]
pub(crate) use canonicalize::pads::{add_sizes, is_same_element};
pub use creation::*;
pub use element::*;
#[cfg(feature = "execute")]
pub use execute::MEANINGS;
pub use gather::*;
use irdl_ir::prelude::*;
pub use pad::*;
pub use reshape::*;
pub use shape::*;
pub use slice::*;

/// Ops on tensors that make sense for any element type.
#[irdl_dialect(
    name = "tensor",
    ops(
        BitcastOp,
        CastOp,
        CollapseShapeOp,
        ConcatOp,
        DimOp,
        EmptyOp,
        ExpandShapeOp,
        ExtractOp,
        ExtractSliceOp,
        FromElementsOp,
        GatherOp,
        GenerateOp,
        InsertOp,
        InsertSliceOp,
        PadOp,
        ParallelInsertSliceOp,
        RankOp,
        ReshapeOp,
        ScatterOp,
        SplatOp,
        YieldOp
    ),
    materialize_constant = crate::complex::ConstantOp::materialize
)]
pub struct TensorDialect;
