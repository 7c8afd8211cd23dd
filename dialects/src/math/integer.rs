//! Functions of integers.

use irdl_ir::prelude::*;

use super::fold::{self, IntegerFunction};
use crate::arith::IntegerLike;

/// A function of one integer.
#[irdl_op(
    traits(Pure, Elementwise),
    format($operand attr-dict ":" type($result)),
    spec_type = IntegerFunction,
    fold = fold::integer_function,
    family(
        /// The magnitude of a signed integer.
        AbsIOp(name = "math.absi", spec = IntegerFunction::Magnitude),
        /// How many zeros stand above the highest set bit.
        CountLeadingZerosOp(name = "math.ctlz", spec = IntegerFunction::LeadingZeros),
        /// How many zeros stand below the lowest set bit.
        CountTrailingZerosOp(name = "math.cttz", spec = IntegerFunction::TrailingZeros),
        /// How many bits are set.
        CtPopOp(name = "math.ctpop", spec = IntegerFunction::Ones),
    )
)]
pub struct IntegerUnaryOp<T: IntegerLike> {
    operand: Operand<T>,
    result: Res<T>,
}

/// A signed integer to the power of another.
#[irdl_op(
    name = "math.ipowi",
    fold = fold::power,
    traits(NoEffects, Elementwise),
    implements(Speculatable),
    format($lhs "," $rhs attr-dict ":" type($result))
)]
pub struct IPowIOp<T: IntegerLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: Res<T>,
}
