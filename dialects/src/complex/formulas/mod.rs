//! The functions of complex numbers, in terms of those of real numbers.
//!
//! Each is written once, for any [`Real`]. The interpreter's computes, and the lowering's builds ops, so the two cannot
//! disagree. That is why a formula has no `if`: it computes every case, and then chooses.

pub mod algebraic;
pub mod transcendental;

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// A function of one real number.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[allow(missing_docs, reason = "each is the function of its name in C")]
pub enum Function {
    Abs,
    Sqrt,
    Exp,
    Expm1,
    Log,
    Log1p,
    Sin,
    Cos,
    Sinh,
    Cosh,
}

/// A function of two real numbers.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[allow(missing_docs, reason = "each is the op of its name in `arith` or `math`")]
pub enum Combination {
    Maximum,
    Minimum,
    CopySign,
    Atan2,
    Pow,
}

/// A float in a format that has infinities and NaNs, or something that stands for one.
pub trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    /// The outcome of a comparison.
    type Condition: Copy
        + BitAnd<Output = Self::Condition>
        + BitOr<Output = Self::Condition>
        + Not<Output = Self::Condition>;

    /// `value` in the format of this number.
    fn constant(self, value: f64) -> Self;

    /// `then` if the condition holds, and else `otherwise`.
    fn choose(condition: Self::Condition, then: Self, otherwise: Self) -> Self;

    /// Whether it is less than `other`, and neither is a NaN.
    fn is_less(self, other: Self) -> Self::Condition;

    /// Whether it equals `other`, and neither is a NaN.
    fn is_equal(self, other: Self) -> Self::Condition;

    /// A function of it.
    fn apply(self, function: Function) -> Self;

    /// A function of it and `other`.
    fn combine(self, combination: Combination, other: Self) -> Self;

    /// Whether it equals `value`.
    fn is(self, value: f64) -> Self::Condition {
        self.is_equal(self.constant(value))
    }

    /// Whether it is a NaN.
    fn is_nan(self) -> Self::Condition {
        !self.is_equal(self)
    }

    /// Whether it is an infinity.
    fn is_infinite(self) -> Self::Condition {
        self.abs().is(f64::INFINITY)
    }

    /// Whether it is neither an infinity nor a NaN.
    fn is_finite(self) -> Self::Condition {
        self.abs().is_less(self.constant(f64::INFINITY))
    }

    /// Its magnitude.
    fn abs(self) -> Self {
        self.apply(Function::Abs)
    }

    /// Its square root.
    fn sqrt(self) -> Self {
        self.apply(Function::Sqrt)
    }

    /// Its magnitude with the sign of `other`.
    fn with_sign_of(self, other: Self) -> Self {
        self.combine(Combination::CopySign, other)
    }

    /// The greater, or a NaN if either is one.
    fn max(self, other: Self) -> Self {
        self.combine(Combination::Maximum, other)
    }

    /// The lesser, or a NaN if either is one.
    fn min(self, other: Self) -> Self {
        self.combine(Combination::Minimum, other)
    }
}

/// The first of `cases` whose condition holds, or else `otherwise`. Each is a real and an imaginary part.
pub fn first_of<R: Real, const N: usize>(cases: [(R::Condition, [R; 2]); N], otherwise: [R; 2]) -> [R; 2] {
    let choose = |[re, im]: [R; 2], (condition, then): (R::Condition, [R; 2])| {
        [R::choose(condition, then[0], re), R::choose(condition, then[1], im)]
    };
    cases.into_iter().rev().fold(otherwise, choose)
}
