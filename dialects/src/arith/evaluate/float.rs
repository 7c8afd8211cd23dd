//! Floats of every format.
//!
//! A format narrower than `f64` is computed in `f64` and rounded again. That is exact, because `f64` has
//! more than twice its precision. The two wider formats are computed in software.

use std::cmp::Ordering;
use std::num::FpCategory;

use irdl_ir::{BigInt, FloatKind};
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};
use rustc_apfloat::{Float as SoftFloat, Round};

use super::{Integer, Reading};
use crate::arith::{CmpFPredicate, RoundingMode};

/// The bits of a float, with their format. Equality is that of the bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Float {
    /// The format.
    pub kind: FloatKind,
    /// The bit pattern.
    pub bits: u128,
}

impl Float {
    /// The float nearest to `value`. There is none if the format lacks its sign, or if `value` is infinite
    /// or a NaN and the format has neither.
    #[inline]
    pub fn from_f64(kind: FloatKind, value: f64) -> Option<Self> {
        Self { kind: FloatKind::F64, bits: value.to_bits().into() }.convert(kind)
    }

    /// As [`Float::from_f64`], for what the host has computed. The bits of a NaN do not depend on the host.
    #[inline]
    pub fn from_host(kind: FloatKind, value: f64) -> Option<Self> {
        Self::from_f64(kind, if value.is_nan() { QUIET_NAN } else { value })
    }

    /// The `f64` nearest to it.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self.kind {
            FloatKind::F32 => f32::from_bits(self.bits as u32).into(),
            kind => kind.to_f64(self.bits),
        }
    }

    /// The nearest float of another format. There may be none, as in [`Float::from_f64`].
    #[inline]
    pub fn convert(self, kind: FloatKind) -> Option<Self> {
        if (self.kind, kind) == (FloatKind::F64, FloatKind::F32) && !self.is_nan() {
            return Some(Self { kind, bits: (self.to_f64() as f32).to_bits().into() });
        }
        let converted = Self { kind, bits: self.kind.convert(self.bits, kind) };
        let has_sign = kind.is_signed() || !(self.is_negative() || self.category() == FpCategory::Zero);
        let saturates = !self.to_f64().is_finite() && converted.to_f64().is_finite();
        (has_sign && !saturates).then_some(converted)
    }

    /// The same number in another format, if that holds it.
    pub fn convert_exactly(self, kind: FloatKind) -> Option<Self> {
        self.convert(kind).filter(|converted| converted.convert(self.kind) == Some(self))
    }

    /// Whether `f64` cannot hold every number of the format.
    pub fn is_wide(self) -> bool {
        self.kind.width() > 64
    }

    pub(super) fn to_quad(self) -> Quad {
        Quad::from_bits(self.kind.convert(self.bits, FloatKind::F128))
    }

    pub(super) fn from_quad(kind: FloatKind, value: Quad) -> Option<Self> {
        Self { kind: FloatKind::F128, bits: value.to_bits() }.convert(kind)
    }

    /// Whether it is a NaN.
    #[inline]
    pub fn is_nan(self) -> bool {
        self.to_f64().is_nan()
    }

    /// Its class.
    pub fn category(self) -> FpCategory {
        let value = self.to_quad();
        let exponent_and_fraction = self.bits & !self.sign_bit();
        if value.is_nan() {
            FpCategory::Nan
        } else if value.is_infinite() {
            FpCategory::Infinite
        } else if value.is_zero() {
            FpCategory::Zero
        } else if self.kind.is_signed() && exponent_and_fraction >> (self.kind.precision() - 1) == 0 {
            FpCategory::Subnormal
        } else {
            FpCategory::Normal
        }
    }

    fn sign_bit(self) -> u128 {
        u128::from(self.kind.is_signed()) << (self.kind.width() - 1)
    }

    /// Whether the sign bit is set.
    pub fn is_negative(self) -> bool {
        self.bits & self.sign_bit() != 0
    }

    /// The same magnitude with a given sign. An unsigned format has no negative numbers.
    pub fn with_sign(self, is_negative: bool) -> Option<Self> {
        if is_negative == self.is_negative() {
            return Some(self);
        }
        let flipped = Self { bits: self.bits ^ self.sign_bit(), ..self };
        if !self.kind.is_signed() {
            return None;
        }
        // Where a NaN stands in place of negative zero, neither it nor zero has a sign.
        Some(if flipped.is_nan() == self.is_nan() { flipped } else { self })
    }

    /// The same magnitude with the other sign.
    pub fn negated(self) -> Option<Self> {
        self.with_sign(!self.is_negative())
    }

    /// The numeric order, in which a NaN has no place and both zeros are equal.
    #[inline]
    pub fn compare(self, other: Self) -> Option<Ordering> {
        if self.is_wide() || other.is_wide() {
            self.to_quad().partial_cmp(&other.to_quad())
        } else {
            self.to_f64().partial_cmp(&other.to_f64())
        }
    }

    /// Whether it is exactly `value`, and a zero of the same sign.
    pub fn is(self, value: f64) -> bool {
        self.to_quad().to_bits() == FloatKind::F128.round_f64(value)
    }

    /// Rounded to a whole number.
    pub fn round_to_integral(self, mode: RoundingMode) -> Option<Self> {
        let mode = match mode {
            RoundingMode::ToNearestEven => Round::NearestTiesToEven,
            RoundingMode::Downward => Round::TowardNegative,
            RoundingMode::Upward => Round::TowardPositive,
            RoundingMode::TowardZero => Round::TowardZero,
            RoundingMode::ToNearestAway => Round::NearestTiesToAway,
        };
        Self::from_quad(self.kind, self.to_quad().round_to_integral(mode).value)
    }

    /// The square root, correctly rounded. It is a NaN below zero, if the format has one.
    pub fn square_root(self) -> Option<Self> {
        if !self.is_wide() {
            return Self::from_host(self.kind, self.to_f64().sqrt());
        }
        match self.category() {
            FpCategory::Zero => return Some(self),
            FpCategory::Nan => return Self::from_host(self.kind, f64::NAN),
            _ if self.is_negative() => return Self::from_host(self.kind, f64::NAN),
            FpCategory::Infinite => return Some(self),
            FpCategory::Normal | FpCategory::Subnormal => {}
        }
        // The number is a whole number times an even power of two, and the whole number is chosen so long that its
        // integer root has some ten bits more than any format keeps.
        const EXTRA_BITS: i32 = 136;
        let value = self.to_quad();
        let unit = value.ilogb() - (Quad::PRECISION as i32 - 1);
        let shift = EXTRA_BITS + unit.rem_euclid(2);
        let whole = BigInt::from(value.scalbn(-unit).to_u128(u128::BITS as usize).value) << shift;
        let root = whole.sqrt();
        // An inexact root is made odd, so that it is never mistaken for a tie.
        let is_inexact = &root * &root != whole;
        let root = Integer::from_big(u128::BITS, root | BigInt::from(u8::from(is_inexact)));
        let rounded = Reading::Unsigned.to_float(&root, self.kind)?;
        Self::from_quad(self.kind, rounded.to_quad().scalbn((unit - shift) / 2))
    }

    /// Whether it is a signalling NaN.
    pub fn is_signalling(self) -> bool {
        self.is_nan() && self.quieted() != self
    }

    /// A NaN with its payload, made quiet if the format has signalling ones.
    fn quieted(self) -> Self {
        // The highest bit of the fraction, in a format that has one.
        let quiet_bit = 1 << (self.kind.precision() - 1) >> 1;
        let quiet = Self { bits: self.bits | quiet_bit, ..self };
        if quiet.is_nan() { quiet } else { self }
    }
}

/// An operation on two floats of one format.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[allow(missing_docs, reason = "each is what the op of a like name computes")]
pub enum FloatOperation {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Maximum,
    Minimum,
    MaxNum,
    MinNum,
}

impl FloatOperation {
    /// The rounded result, if the format has one. A NaN does not depend on the host: it is the first one
    /// among the operands, or else the positive quiet one.
    #[inline]
    pub fn apply(self, lhs: Float, rhs: Float) -> Option<Float> {
        let Some(order) = lhs.compare(rhs) else { return Some(self.with_nan(lhs, rhs)) };
        // The two zeros are equal in `order`, but here the negative one is less.
        let is_less = || order.then(rhs.is_negative().cmp(&lhs.is_negative())).is_lt();
        let result = match (self, lhs.kind) {
            (Self::Maximum | Self::MaxNum, _) => return Some(if is_less() { rhs } else { lhs }),
            (Self::Minimum | Self::MinNum, _) => return Some(if is_less() { lhs } else { rhs }),
            (_, FloatKind::F80) => self.in_software::<X87DoubleExtended>(lhs, rhs),
            (_, FloatKind::F128) => self.in_software::<Quad>(lhs, rhs),
            _ => return Float::from_host(lhs.kind, self.in_hardware(lhs.to_f64(), rhs.to_f64())),
        };
        Some(Float { kind: lhs.kind, bits: result })
    }

    /// The result if an operand is a NaN. As in IEEE 754-2008, `MaxNum` and `MinNum` skip only a quiet one.
    fn with_nan(self, lhs: Float, rhs: Float) -> Float {
        if !matches!(self, Self::MaxNum | Self::MinNum) {
            return if lhs.is_nan() { lhs.quieted() } else { rhs.quieted() };
        }
        match [lhs, rhs].into_iter().find(|operand| operand.is_signalling()) {
            Some(signalling) => signalling.quieted(),
            None if lhs.is_nan() => rhs,
            None => lhs,
        }
    }

    #[inline]
    fn in_hardware(self, lhs: f64, rhs: f64) -> f64 {
        match self {
            Self::Add => lhs + rhs,
            Self::Sub => lhs - rhs,
            Self::Mul => lhs * rhs,
            Self::Div => lhs / rhs,
            _ => lhs % rhs,
        }
    }

    fn in_software<F: SoftFloat>(self, lhs: Float, rhs: Float) -> u128 {
        let lhs = F::from_bits(lhs.bits);
        let rhs = F::from_bits(rhs.bits);
        let result = match self {
            Self::Add => lhs + rhs,
            Self::Sub => lhs - rhs,
            Self::Mul => lhs * rhs,
            Self::Div => lhs / rhs,
            _ => lhs.c_fmod(rhs),
        };
        result.value.to_bits()
    }
}

/// Rust does not promise the bits of `f64::NAN`.
const QUIET_NAN: f64 = f64::from_bits(0x7FF8 << 48);

impl CmpFPredicate {
    /// Whether it holds of operands that stand in this order, or in none.
    #[inline]
    pub fn accepts(self, order: Option<Ordering>) -> bool {
        use CmpFPredicate::*;
        match order {
            None => matches!(self, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | AlwaysTrue),
            Some(order) => match self {
                AlwaysFalse | Uno => false,
                AlwaysTrue | Ord => true,
                Oeq | Ueq => order.is_eq(),
                One | Une => order.is_ne(),
                Ogt | Ugt => order.is_gt(),
                Oge | Uge => order.is_ge(),
                Olt | Ult => order.is_lt(),
                Ole | Ule => order.is_le(),
            },
        }
    }
}
