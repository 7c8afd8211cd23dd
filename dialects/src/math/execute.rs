//! What the ops do when they run.
//!
//! A function that has no one right answer is computed in `f64` by `libm`, and so is the same on every host. For
//! `f80` and `f128` that has too few digits, and where it has too small a range the result counts as not computed.

use irdl_ir::interpreter::{Compute, Kernel};
use irdl_ir::prelude::*;

use super::fold::{Categories, clamp, integer_power};
use super::*;
use crate::arith::RoundingMode;
use crate::arith::evaluate::{Float, FloatOperation, Integer};
use crate::arith::kernels::*;
use crate::arith::promises::with_fast_math;

crate::execution::meanings! {
    Compute: FloatUnaryOp, FloatBinaryOp, ClassifyOp, ClampFOp, FmaOp, FPowIOp, SincosOp, IntegerUnaryOp, IPowIOp;
}

/// Adds the shortcut of a function in `f64`.
fn with_shortcut(kernel: Kernel, kind: FloatKind, function: fn(f64) -> f64) -> Kernel {
    kernel.with_fast_path(move |[bits, ..]| narrowed(kind, function(widened(kind, bits)?)))
}

/// The kernel of a function that is computed in `f64`.
fn in_double<const N: usize>(kind: FloatKind, function: impl Fn([f64; N]) -> f64 + 'static) -> Kernel {
    let is_wide = kind.width() > 64;
    let kernel = exact(kind, move |floats: [Float; N]| {
        let operands = floats.map(Float::to_f64);
        let result = function(operands);
        if is_wide
            && (!floats.into_iter().all(is_in_double_range) || may_have_left_double_range(&operands, result))
        {
            return None;
        }
        Float::from_host(kind, result)
    });
    if is_wide { kernel.limited_to_double_range() } else { kernel }
}

fn approximated(kind: FloatKind, function: fn(f64) -> f64) -> Kernel {
    with_shortcut(in_double(kind, move |[operand]| function(operand)), kind, function)
}

fn reciprocal_square_root(kind: FloatKind) -> Kernel {
    if kind.width() <= 64 {
        return approximated(kind, |value| 1.0 / value.sqrt());
    }
    exact(kind, move |[float]: [Float; 1]| {
        FloatOperation::Div.apply(Float::from_f64(kind, 1.0)?, float.square_root()?)
    })
}

/// The kernel of `math.exp`.
pub fn exponential(kind: FloatKind) -> Kernel {
    approximated(kind, libm::exp)
}

fn rounding(kind: FloatKind, mode: RoundingMode, function: fn(f64) -> f64) -> Kernel {
    with_shortcut(exact(kind, move |[float]: [Float; 1]| float.round_to_integral(mode)), kind, function)
}

impl Compute for FloatUnaryOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Float>(ir, self.result(ir))?;
        let kernel = crate::execution::by_member!(self, ir, {
            AbsFOp => with_shortcut(exact(kind, |[float]: [Float; 1]| float.with_sign(false)), kind, f64::abs),
            CeilOp => rounding(kind, RoundingMode::Upward, f64::ceil),
            FloorOp => rounding(kind, RoundingMode::Downward, f64::floor),
            RoundOp => rounding(kind, RoundingMode::ToNearestAway, f64::round),
            RoundEvenOp => rounding(kind, RoundingMode::ToNearestEven, f64::round_ties_even),
            TruncOp => rounding(kind, RoundingMode::TowardZero, f64::trunc),
            AcosOp => approximated(kind, libm::acos),
            AcoshOp => approximated(kind, libm::acosh),
            AsinOp => approximated(kind, libm::asin),
            AsinhOp => approximated(kind, libm::asinh),
            AtanOp => approximated(kind, libm::atan),
            AtanhOp => approximated(kind, libm::atanh),
            CbrtOp => approximated(kind, libm::cbrt),
            CosOp => approximated(kind, libm::cos),
            CoshOp => approximated(kind, libm::cosh),
            ErfOp => approximated(kind, libm::erf),
            ErfcOp => approximated(kind, libm::erfc),
            ExpOp => exponential(kind),
            Exp2Op => approximated(kind, libm::exp2),
            ExpM1Op => approximated(kind, libm::expm1),
            LogOp => approximated(kind, libm::log),
            Log10Op => approximated(kind, libm::log10),
            Log1pOp => approximated(kind, libm::log1p),
            Log2Op => approximated(kind, libm::log2),
            RsqrtOp => reciprocal_square_root(kind),
            SinOp => approximated(kind, libm::sin),
            SinhOp => approximated(kind, libm::sinh),
            SqrtOp => with_shortcut(exact(kind, |[float]: [Float; 1]| float.square_root()), kind, f64::sqrt),
            TanOp => approximated(kind, libm::tan),
            TanhOp => approximated(kind, libm::tanh),
        });
        Some(with_fast_math(kernel, kind, 1, self.fastmath(ir)))
    }
}

impl Compute for FloatBinaryOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Float>(ir, self.result(ir))?;
        let approximated = |function: fn(f64, f64) -> f64| {
            in_double(kind, move |[lhs, rhs]| function(lhs, rhs)).with_fast_path(move |[lhs, rhs, _]| {
                narrowed(kind, function(widened(kind, lhs)?, widened(kind, rhs)?))
            })
        };
        let kernel = crate::execution::by_member!(self, ir, {
            Atan2Op => approximated(libm::atan2),
            PowFOp => approximated(libm::pow),
            CopySignOp => exact(kind, |[magnitude, sign]: [Float; 2]| magnitude.with_sign(sign.is_negative())),
        });
        Some(with_fast_math(kernel, kind, 2, self.fastmath(ir)))
    }
}

impl Compute for SincosOp {
    fn kernel(self, ir: &Ir, result: usize) -> Option<Kernel> {
        Some(approximated(
            format_of::<Float>(ir, self.sin(ir))?,
            if result == 0 { libm::sin } else { libm::cos },
        ))
    }
}

impl Compute for ClassifyOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let Categories(accepted) = *self.spec(ir);
        let kind = format_of::<Float>(ir, self.operand(ir))?;
        Some(exact(kind, move |[float]: [Float; 1]| {
            Some(Integer::from_bool(accepted.contains(&float.category())))
        }))
    }
}

impl Compute for ClampFOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        Some(exact(format_of::<Float>(ir, self.result(ir))?, clamp))
    }
}

impl Compute for FmaOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Float>(ir, self.result(ir))?;
        Some(with_fast_math(fused_multiply_add(kind), kind, 3, self.fastmath(ir)))
    }
}

/// By repeated squaring, as compiler-rt does.
impl Compute for FPowIOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Float>(ir, self.lhs(ir))?;
        let width = format_of::<Integer>(ir, self.rhs(ir))?;
        Some(Kernel::new(move |operands| {
            let mut base = decode(kind, operands.first()?);
            let exponent = decode::<Integer>(width, operands.get(1)?);
            let one = Float::from_f64(kind, 1.0)?;
            let mut power = one;
            let count = exponent.to_signed();
            for bit in 0..count.bits() {
                if count.magnitude().bit(bit) {
                    power = FloatOperation::Mul.apply(power, base)?;
                }
                base = FloatOperation::Mul.apply(base, base)?;
            }
            if exponent.is_negative() {
                power = FloatOperation::Div.apply(one, power)?;
            }
            Some(encode(&power))
        }))
    }
}

impl Compute for IntegerUnaryOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let function = *self.spec(ir);
        Some(exact(format_of::<Integer>(ir, self.result(ir))?, move |[integer]| {
            Some(function.apply(&integer))
        }))
    }
}

impl Compute for IPowIOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        Some(exact(format_of::<Integer>(ir, self.result(ir))?, |[base, exponent]| {
            integer_power(&base, &exponent)
        }))
    }
}
