//! Folds the functions that have one right answer. The others are left to the target's math library.

use std::num::FpCategory;

use irdl_ir::prelude::*;

use super::*;
use crate::arith::RoundingMode;
use crate::arith::evaluate::{Float, FloatOperation, Integer, IntegerOperation, map_constants};

fn map_floats(op: FloatUnaryOp, ir: &Ir, function: impl Fn(Float) -> Option<Float>) -> Option<Folded> {
    map_constants(ir, [op.operand(ir)], op.result(ir), |[float], _| function(float))
}

pub fn magnitude(op: AbsFOp, ir: &Ir) -> Option<Folded> {
    map_floats(*op, ir, |float| float.with_sign(false))
}

pub fn square_root(op: SqrtOp, ir: &Ir) -> Option<Folded> {
    map_floats(*op, ir, |float| {
        let root = Some(float.to_f64().sqrt()).filter(|root| !float.is_wide() && !root.is_nan())?;
        Float::from_f64(float.kind, root)
    })
}

pub fn rounded<Rounding: std::ops::Deref<Target = FloatUnaryOp>>(
    mode: RoundingMode,
    op: Rounding,
    ir: &Ir,
) -> Option<Folded> {
    map_floats(*op, ir, |float| float.round_to_integral(mode))
}

pub fn copied_sign(op: CopySignOp, ir: &Ir) -> Option<Folded> {
    map_constants(ir, [op.lhs(ir), op.rhs(ir)], op.result(ir), |[magnitude, sign]: [Float; 2], _| {
        magnitude.with_sign(sign.is_negative())
    })
}

pub fn clamped(op: ClampFOp, ir: &Ir) -> Option<Folded> {
    map_constants(ir, [op.value(ir), op.min(ir), op.max(ir)], op.result(ir), |operands, _| clamp(operands))
}

pub fn clamp([value, min, max]: [Float; 3]) -> Option<Float> {
    min.compare(max).filter(|order| order.is_le())?;
    FloatOperation::Maximum.apply(FloatOperation::Minimum.apply(value, max)?, min)
}

pub fn classified(op: ClassifyOp, ir: &Ir) -> Option<Folded> {
    let Categories(accepted) = *op.spec(ir);
    map_constants(ir, [op.operand(ir)], op.result(ir), |[float]: [Float; 1], _| {
        Some(Integer::from_bool(accepted.contains(&float.category())))
    })
}

/// The classes of float that a [`ClassifyOp`] accepts.
#[derive(Clone, Copy, Debug)]
pub struct Categories(pub &'static [FpCategory]);

/// What an [`IntegerUnaryOp`] computes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum IntegerFunction {
    /// The magnitude of the signed reading.
    Magnitude,
    /// The number of zeros above the highest set bit.
    LeadingZeros,
    /// The number of zeros below the lowest set bit.
    TrailingZeros,
    /// The number of set bits.
    Ones,
}

impl IntegerFunction {
    /// The result, as wide as the operand.
    pub fn apply(self, integer: &Integer) -> Integer {
        let width = u64::from(integer.width());
        let bits = integer.to_unsigned();
        let result = match self {
            Self::Magnitude => integer.to_signed().magnitude().clone().into(),
            Self::LeadingZeros => (width - bits.bits()).into(),
            Self::TrailingZeros => bits.trailing_zeros().unwrap_or(width).into(),
            Self::Ones => bits.magnitude().count_ones().into(),
        };
        Integer::from_big(integer.width(), result)
    }
}

pub fn integer_function(op: IntegerUnaryOp, ir: &Ir) -> Option<Folded> {
    map_constants(ir, [op.operand(ir)], op.result(ir), |[integer], _| Some(op.spec(ir).apply(&integer)))
}

/// `base` to the power of `exponent`, both signed, rounded toward zero and wrapped. There is none for zero to a
/// negative power, or for an exponent beyond 64 bits.
pub fn integer_power(base: &Integer, exponent: &Integer) -> Option<Integer> {
    let exponent = exponent.as_i64()?;
    let one = Integer::new(base.width(), 1);
    if exponent < 0 && !base.is(1) && !base.is(-1) {
        return (!base.is(0)).then(|| Integer::new(base.width(), 0));
    }
    let exponent = exponent.unsigned_abs();
    (0..u64::BITS - exponent.leading_zeros()).rev().try_fold(one, |power, bit| {
        let square = IntegerOperation::Mul.apply(&power, &power)?;
        if exponent >> bit & 1 == 1 { IntegerOperation::Mul.apply(&square, base) } else { Some(square) }
    })
}

pub fn power(op: IPowIOp, ir: &Ir) -> Option<Folded> {
    map_constants(ir, [op.lhs(ir), op.rhs(ir)], op.result(ir), |[base, exponent], _| {
        integer_power(&base, &exponent)
    })
}
