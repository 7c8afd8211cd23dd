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
        // Targets differ in the bits of the NaN that they give.
        float.square_root().filter(|root| !root.is_nan())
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
    if !min.compare(max)?.is_le() {
        return None;
    }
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
/// negative power.
pub fn integer_power(base: &Integer, exponent: &Integer) -> Option<Integer> {
    if exponent.is_negative() && !base.is(1) && !base.is(-1) {
        return if base.is(0) { None } else { Some(Integer::new(base.width(), 0)) };
    }
    let exponent = exponent.to_signed();
    let mut power = Integer::new(base.width(), 1);
    for bit in (0..exponent.bits()).rev() {
        power = IntegerOperation::Mul.apply(&power, &power)?;
        if exponent.magnitude().bit(bit) {
            power = IntegerOperation::Mul.apply(&power, base)?;
        }
    }
    Some(power)
}

pub fn power(op: IPowIOp, ir: &Ir) -> Option<Folded> {
    map_constants(ir, [op.lhs(ir), op.rhs(ir)], op.result(ir), |[base, exponent]: [Integer; 2], _| {
        // Each bit of the exponent costs a product, so one beyond 64 bits is left alone.
        exponent.as_i64()?;
        integer_power(&base, &exponent)
    })
}
