//! Arithmetic on floats.

use irdl_ir::prelude::*;

use super::evaluate::FloatOperation::{self, *};
use super::fold::float::*;
use super::{FastMath, FastMathFields, FloatLike};

/// Flips the sign of a float.
#[irdl_op(
    name = "arith.negf",
    fold = fold_negation,
    traits(Pure, Elementwise),
    format($operand $fastmath attr-dict ":" type($result))
)]
pub struct NegFOp<T: FloatLike> {
    operand: Operand<T>,
    fastmath: Fields<FastMathFields>,
    result: Res<T>,
}

/// An op on two floats, which rounds to the nearest, and ties to even.
#[irdl_op(
    traits(Pure, Elementwise),
    format($lhs "," $rhs $fastmath attr-dict ":" type($result)),
    spec_type = FloatOperation,
    fold = fold_binary,
    family(
        /// Adds two floats.
        AddFOp(name = "arith.addf", spec = Add, traits(Commutative)),
        /// Subtracts a float from another.
        SubFOp(name = "arith.subf", spec = Sub),
        /// Multiplies two floats.
        MulFOp(name = "arith.mulf", spec = Mul, canonicalize(cancel_negations), traits(Commutative)),
        /// Divides a float by another.
        DivFOp(name = "arith.divf", spec = Div, canonicalize(cancel_negations)),
        /// The remainder of a division that rounds toward zero, with the sign of `lhs`.
        RemFOp(name = "arith.remf", spec = Rem),
        /// The greater of two floats, or a NaN if either is one. Zero is greater than its negative.
        MaximumFOp(name = "arith.maximumf", spec = Maximum, aliases("arith.maxf"), traits(Commutative)),
        /// The lesser of two floats, or a NaN if either is one. Zero is greater than its negative.
        MinimumFOp(name = "arith.minimumf", spec = Minimum, aliases("arith.minf"), traits(Commutative)),
        /// The greater of two floats. If one is a quiet NaN, the other.
        MaxNumFOp(name = "arith.maxnumf", spec = MaxNum, traits(Commutative)),
        /// The lesser of two floats. If one is a quiet NaN, the other.
        MinNumFOp(name = "arith.minnumf", spec = MinNum, traits(Commutative)),
    )
)]
pub struct FloatBinaryOp<T: FloatLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    fastmath: Fields<FastMathFields>,
    result: Res<T>,
}
