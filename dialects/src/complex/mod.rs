//! The `complex` dialect: arithmetic on complex numbers.

mod arithmetic;
#[cfg(feature = "execute")]
mod execute;
mod fold;
pub mod formulas;
mod number;
mod parts;

pub use arithmetic::*;
#[cfg(feature = "execute")]
pub use execute::MEANINGS;
use irdl_ir::prelude::*;
pub use number::*;
pub use parts::*;

/// Complex numbers, their parts, and functions of them.
#[irdl_dialect(
    name = "complex",
    ops(ConstantOp, CreateOp, ReOp, ImOp, PolarOp, BitcastOp, UnaryOp, BinaryOp, CompareOp, PowiOp),
    attributes(NumberAttr),
    materialize_constant = ConstantOp::materialize
)]
pub struct ComplexDialect;

/// A complex number whose parts are floats.
pub type FloatComplex = ComplexOf<AnyFloat>;
