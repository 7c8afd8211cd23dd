//! Conversions between integers and floats.
//!
//! Rounding twice can go wrong: a number just above a tie may first become the tie, and then round down. So each
//! step but the last *rounds to odd*: it cuts off bits, and sets the lowest one if any of them was set.

use irdl_ir::{BigInt, FloatKind};
use num_traits::{Signed, ToPrimitive};
use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float as _, Round, Status};

use super::{Float, Integer};

/// How the bits of an integer are read.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Reading {
    /// In two's complement.
    Signed,
    /// As a number that is not negative.
    Unsigned,
}

impl Reading {
    /// The number that `integer` stands for.
    pub fn value(self, integer: &Integer) -> BigInt {
        match self {
            Self::Signed => integer.to_signed(),
            Self::Unsigned => integer.to_unsigned(),
        }
    }

    /// `integer` truncated, or extended so that it stands for the same number.
    pub fn resize(self, integer: &Integer, width: u32) -> Integer {
        match self {
            Self::Signed => integer.resize_signed(width),
            Self::Unsigned => integer.resize_unsigned(width),
        }
    }

    fn small_value(self, integer: &Integer) -> Option<i128> {
        match self {
            Self::Signed => integer.as_i64().map(i128::from),
            Self::Unsigned => integer.as_u64().map(i128::from),
        }
    }

    /// The float nearest to `integer`.
    pub fn to_float(self, integer: &Integer, kind: FloatKind) -> Option<Float> {
        let fits_f64 = |value: &i128| value.unsigned_abs() >> f64::MANTISSA_DIGITS == 0;
        if let Some(value) = self.small_value(integer).filter(fits_f64) {
            return Float::from_f64(kind, value as f64);
        }
        // The steps are to 128 bits, to `f128`, and to the format that is asked for.
        let value = self.value(integer);
        let dropped = value.bits().saturating_sub(u128::BITS.into());
        let is_inexact = value.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let leading = (value.magnitude() >> dropped).to_u128()? | u128::from(is_inexact);
        let rounded = if kind == FloatKind::F128 {
            Quad::from_u128(leading).value
        } else {
            let cut = Quad::from_u128_r(leading, Round::TowardZero);
            Quad::from_bits(cut.value.to_bits() | u128::from(cut.status.contains(Status::INEXACT)))
        };
        let magnitude = rounded.scalbn(dropped.try_into().ok()?);
        Float::from_quad(kind, if value.is_negative() { -magnitude } else { magnitude })
    }

    /// `float` rounded toward zero, if an integer of this width can stand for that.
    pub fn to_integer(self, float: Float, width: u32) -> Option<Integer> {
        let approximation = float.to_f64();
        if !float.is_wide() && approximation.abs() < i64::MAX as f64 {
            let value = approximation as i64;
            let integer = Integer::new(width, value);
            return (self.small_value(&integer) == Some(value.into())).then_some(integer);
        }
        let wide = float.to_quad();
        if !wide.is_finite() {
            return None;
        }
        // A number beyond 128 bits is scaled down, which only drops zeros, and shifted up again as an integer.
        let scale = wide.ilogb().saturating_sub(Quad::PRECISION as i32).max(0);
        let value = BigInt::from(wide.scalbn(-scale).to_i128(128).value) << scale;
        let integer = Integer::from_big(width, value.clone());
        (self.value(&integer) == value).then_some(integer)
    }
}

impl Integer {
    /// The bits of a float.
    pub fn from_float_bits(float: Float) -> Self {
        match float.kind.width() {
            width @ ..=64 => Self::new(width, float.bits as i64),
            width => Self::from_big(width, float.bits.into()),
        }
    }

    /// The float that has these bits. The format is as wide as the integer.
    pub fn to_float_bits(&self, kind: FloatKind) -> Float {
        let bits = self.as_u64().map(u128::from).or_else(|| self.to_unsigned().to_u128());
        Float { kind, bits: bits.unwrap_or_default() }
    }
}
