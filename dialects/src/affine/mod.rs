//! The `affine` dialect: loops, conditionals and memory accesses whose indices are affine expressions.

mod access;
mod application;
mod apply;
mod canonicalize;
mod conditional;
mod dma;
#[cfg(feature = "execute")]
mod execute;
mod flatten;
mod for_loop;
mod integer_ranges;
mod linearize;
mod motion;
mod parallel;
mod range;
mod role;

pub use access::*;
pub use application::Application;
pub use apply::*;
pub use conditional::*;
pub use dma::*;
#[cfg(feature = "execute")]
pub use execute::MEANINGS;
pub use for_loop::*;
use irdl_ir::prelude::*;
pub use linearize::*;
pub use parallel::*;

use crate::arith::ConstantOp;

/// Control flow and memory accesses that polyhedral analyses can describe exactly.
#[irdl_dialect(
    name = "affine",
    ops(ApplyOp, ExtremumOp, DelinearizeIndexOp, LinearizeIndexOp, ForOp, ParallelOp, IfOp, YieldOp, LoadOp, StoreOp,
        VectorLoadOp, VectorStoreOp, PrefetchOp, DmaStartOp, DmaWaitOp),
    materialize_constant = ConstantOp::materialize
)]
pub struct AffineDialect;
