//! The `math` dialect: functions beyond basic arithmetic, on scalars, vectors and tensors.

#[cfg(feature = "execute")]
mod execute;
mod float;
mod fold;
mod integer;
mod speculation;

#[cfg(feature = "execute")]
pub use execute::MEANINGS;
#[cfg(all(feature = "execute", feature = "linalg"))]
pub(crate) use execute::exponential;
pub use float::*;
pub use integer::*;
use irdl_ir::prelude::*;

/// Powers, logarithms, trigonometry, rounding and bit counts.
#[irdl_dialect(
    name = "math",
    ops(FloatUnaryOp, FloatBinaryOp, ClassifyOp, ClampFOp, FmaOp, FPowIOp, SincosOp, IntegerUnaryOp, IPowIOp),
    materialize_constant = crate::arith::ConstantOp::materialize
)]
pub struct MathDialect;
