//! The `linalg` dialect: computations on whole tensors and memrefs.
//!
//! Most ops are [`Structured`]. These types implement that interface:
//!
//! | type | ops |
//! |---|---|
//! | [`GenericOp`], [`MapOp`], [`ReduceOp`] | one each, with a payload of the user's |
//! | [`CopyOp`], [`ElementwiseOp`], [`TransposeOp`], [`BroadcastOp`] | one each |
//! | [`ContractionOp`] | `matmul`, `batch_matmul`, `batch_reduce_matmul` and `contract` |
//! | [`WindowOp`] | the convolutions and poolings that have strides and dilations |
//! | [`NamedOp`] | `fill`, `add`, `dot` and all others that have no properties |
//!
//! A payload that the text leaves out is built from ops of `arith`, `math` and `complex`, so a context needs
//! those dialects too.

mod attributes;
mod canonicalize;
mod contraction;
mod einsum;
#[cfg(feature = "execute")]
mod execute;
mod formula;
mod generic;
mod implicit;
mod map_reduce;
mod named;
mod pack;
mod pointwise;
mod rearrange;
mod scalar;
mod short_form;
mod softmax;
mod speculation;
mod structured;
mod syntax;
mod window;
mod winograd;
mod winograd_matrices;

pub use attributes::*;
pub use contraction::*;
#[cfg(feature = "execute")]
pub use execute::{MEANINGS, run_structured};
pub use generic::*;
pub use implicit::fill_payload;
use irdl_ir::prelude::*;
pub use map_reduce::*;
pub use named::*;
pub use pack::*;
pub use pointwise::*;
pub use rearrange::*;
pub use softmax::*;
pub use structured::{AnyStructured, MEMOIZED_MAPS, Structured, indexed_sizes};
pub use window::*;
pub use winograd::*;
pub use winograd_matrices::*;

/// Linear algebra, and other nests of loops over tensors and memrefs.
#[irdl_dialect(
    name = "linalg",
    ops(
        GenericOp,
        YieldOp,
        IndexOp,
        MapOp,
        ReduceOp,
        TransposeOp,
        BroadcastOp,
        CopyOp,
        ElementwiseOp,
        ContractionOp,
        WindowOp,
        NamedOp,
        PackOp,
        UnPackOp,
        SoftmaxOp,
        WinogradFilterTransformOp,
        WinogradInputTransformOp,
        WinogradOutputTransformOp
    ),
    attributes(IteratorType, TypeFn, UnaryFn, BinaryFn, TernaryFn, ElementwiseKind),
    materialize_constant = crate::arith::ConstantOp::materialize
)]
pub struct LinalgDialect;
