//! A real number with operators, in a format that has infinities and NaNs: `f64`, `f80` or `f128`.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use irdl_ir::FloatKind;

use crate::arith::evaluate::{Float, FloatOperation};

#[derive(Clone, Copy)]
pub struct Real(pub Float);

/// Only formats without infinities or NaNs can lack a result.
fn total(result: Option<Float>) -> Real {
    Real(result.expect("the format has infinities and NaNs"))
}

impl Real {
    /// `float` itself if its format is wide, and else as an `f64`.
    pub fn new(float: Float) -> Self {
        if float.is_wide() { Self(float) } else { Self::double(float.to_f64()) }
    }

    pub fn double(value: f64) -> Self {
        total(Float::from_host(FloatKind::F64, value))
    }

    /// `value` in the format of this number.
    pub fn constant(self, value: f64) -> Self {
        total(Float::from_host(self.0.kind, value))
    }

    pub fn is_nan(self) -> bool {
        self.0.is_nan()
    }

    pub fn is_infinite(self) -> bool {
        self.abs() == f64::INFINITY
    }

    pub fn is_finite(self) -> bool {
        self.abs() < f64::INFINITY
    }

    pub fn abs(self) -> Self {
        total(self.0.with_sign(false))
    }

    pub fn with_sign_of(self, other: Self) -> Self {
        total(self.0.with_sign(other.0.is_negative()))
    }

    pub fn sqrt(self) -> Self {
        total(self.0.square_root())
    }

    /// The greater, or a NaN if either is one.
    pub fn max(self, other: Self) -> Self {
        total(FloatOperation::Maximum.apply(self.0, other.0))
    }

    /// The lesser, or a NaN if either is one.
    pub fn min(self, other: Self) -> Self {
        total(FloatOperation::Minimum.apply(self.0, other.0))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Real {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                total(FloatOperation::$operator.apply(self.0, other.0))
            }
        }
    )+};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl Neg for Real {
    type Output = Self;

    fn neg(self) -> Self {
        total(self.0.negated())
    }
}

impl PartialEq<f64> for Real {
    fn eq(&self, other: &f64) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd<f64> for Real {
    fn partial_cmp(&self, other: &f64) -> Option<Ordering> {
        self.0.compare(Self::double(*other).0)
    }
}
