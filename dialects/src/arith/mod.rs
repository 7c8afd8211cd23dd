//! The `arith` dialect: arithmetic on integers and floats, and element by element on vectors and tensors.

mod attributes;
mod cast;
mod compare;
mod constant;
pub(crate) mod evaluate;
#[cfg(feature = "execute")]
mod execute;
mod float;
mod fold;
mod integer;
#[cfg(feature = "execute")]
pub(crate) mod kernels;
#[cfg(feature = "execute")]
pub(crate) mod promises;
mod ranges;
pub(crate) mod speculation;

pub use attributes::*;
pub use cast::*;
pub use compare::*;
pub use constant::*;
pub use evaluate::{FloatOperation, IntegerOperation, Reading};
#[cfg(feature = "execute")]
pub use execute::MEANINGS;
pub use float::*;
pub use integer::*;
use irdl_ir::prelude::*;

/// Constants, arithmetic, comparisons and casts.
#[irdl_dialect(
    name = "arith",
    ops(
        ConstantOp,
        WrappingBinaryOp,
        TruncatingBinaryOp,
        IntegerBinaryOp,
        AddUIExtendedOp,
        MulExtendedOp,
        NegFOp,
        FloatBinaryOp,
        CastOp,
        TruncIOp,
        ExtFOp,
        TruncFOp,
        ScalingExtFOp,
        ScalingTruncFOp,
        CmpIOp,
        CmpFOp,
        SelectOp
    ),
    attributes(FastMath, Overflow),
    materialize_constant = ConstantOp::materialize
)]
pub struct ArithDialect;

/// A signless integer or `index`, or a vector or tensor of them.
pub type IntegerLike = Like<SignlessIntegerOrIndex>;

/// A float, or a vector or tensor of them.
pub type FloatLike = Like<AnyFloat>;
