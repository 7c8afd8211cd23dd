//! A real number with operators, in a format that has infinities and NaNs: `f64`, `f80` or `f128`.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use irdl_ir::FloatKind;

use crate::arith::evaluate::{Float, FloatOperation};
use crate::complex::formulas::{self, Combination, Function};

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
}

impl formulas::Real for Real {
    type Condition = bool;

    fn constant(self, value: f64) -> Self {
        total(Float::from_host(self.0.kind, value))
    }

    fn choose(condition: bool, then: Self, otherwise: Self) -> Self {
        if condition { then } else { otherwise }
    }

    fn is_less(self, other: Self) -> bool {
        self.0.compare(other.0) == Some(Ordering::Less)
    }

    fn is_equal(self, other: Self) -> bool {
        self.0.compare(other.0) == Some(Ordering::Equal)
    }

    fn apply(self, function: Function) -> Self {
        let in_double = |function: fn(f64) -> f64| self.constant(function(self.0.to_f64()));
        match function {
            Function::Abs => total(self.0.with_sign(false)),
            Function::Sqrt => total(self.0.square_root()),
            Function::Exp => in_double(libm::exp),
            Function::Expm1 => in_double(libm::expm1),
            Function::Log => in_double(libm::log),
            Function::Log1p => in_double(libm::log1p),
            Function::Sin => in_double(libm::sin),
            Function::Cos => in_double(libm::cos),
            Function::Sinh => in_double(libm::sinh),
            Function::Cosh => in_double(libm::cosh),
        }
    }

    fn combine(self, combination: Combination, other: Self) -> Self {
        match combination {
            Combination::Maximum => total(FloatOperation::Maximum.apply(self.0, other.0)),
            Combination::Minimum => total(FloatOperation::Minimum.apply(self.0, other.0)),
            Combination::CopySign => total(self.0.with_sign(other.0.is_negative())),
            Combination::Atan2 => self.constant(libm::atan2(self.0.to_f64(), other.0.to_f64())),
            Combination::Pow => self.constant(libm::pow(self.0.to_f64(), other.0.to_f64())),
        }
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
