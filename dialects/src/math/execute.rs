//! What the ops do when they run.
//!
//! A function that has no one right answer is computed in `f64` by `libm`, and so is the same on every host.

use irdl_ir::interpreter::{Compute, Kernel};
use irdl_ir::prelude::*;

use super::fold::clamp;
use super::fold::{Categories, integer_power};
use super::*;
use crate::arith::RoundingMode;
use crate::arith::evaluate::{Float, FloatOperation, Integer};
use crate::arith::kernels::*;

crate::execution::meanings! {
    Compute: FloatUnaryOp, FloatBinaryOp, ClassifyOp, ClampFOp, FmaOp, FPowIOp, SincosOp, IntegerUnaryOp, IPowIOp;
}

/// Adds the shortcut of a function in `f64`.
fn with_shortcut(kernel: Kernel, kind: FloatKind, function: fn(f64) -> f64) -> Kernel {
    kernel.with_fast_path(move |[bits, ..]| narrowed(kind, function(widened(kind, bits)?)))
}

fn approximated(kind: FloatKind, function: fn(f64) -> f64) -> Kernel {
    with_shortcut(
        exact(kind, move |[float]: [Float; 1]| Float::from_host(kind, function(float.to_f64()))),
        kind,
        function,
    )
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
        Some(crate::execution::by_member!(self, ir, {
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
            RsqrtOp => approximated(kind, |value| 1.0 / value.sqrt()),
            SinOp => approximated(kind, libm::sin),
            SinhOp => approximated(kind, libm::sinh),
            SqrtOp => approximated(kind, f64::sqrt),
            TanOp => approximated(kind, libm::tan),
            TanhOp => approximated(kind, libm::tanh),
        }))
    }
}

impl Compute for FloatBinaryOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Float>(ir, self.result(ir))?;
        let approximated = |function: fn(f64, f64) -> f64| {
            exact(kind, move |[lhs, rhs]: [Float; 2]| {
                Float::from_host(kind, function(lhs.to_f64(), rhs.to_f64()))
            })
            .with_fast_path(move |[lhs, rhs, _]| {
                narrowed(kind, function(widened(kind, lhs)?, widened(kind, rhs)?))
            })
        };
        Some(crate::execution::by_member!(self, ir, {
            Atan2Op => approximated(libm::atan2),
            PowFOp => approximated(libm::pow),
            CopySignOp => exact(kind, |[magnitude, sign]: [Float; 2]| magnitude.with_sign(sign.is_negative())),
        }))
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
        Some(fused_multiply_add(format_of::<Float>(ir, self.result(ir))?))
    }
}

/// By repeated squaring, as compiler-rt does.
impl Compute for FPowIOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Float>(ir, self.lhs(ir))?;
        let width = format_of::<Integer>(ir, self.rhs(ir))?;
        Some(Kernel::new(move |operands| {
            let mut base = decode(kind, operands.first()?);
            let exponent = decode::<Integer>(width, operands.get(1)?).as_i64()?;
            let one = Float::from_f64(kind, 1.0)?;
            let mut power = one;
            let mut rest = exponent.unsigned_abs();
            while rest > 0 {
                power = if rest & 1 == 1 { FloatOperation::Mul.apply(power, base)? } else { power };
                (base, rest) = (FloatOperation::Mul.apply(base, base)?, rest >> 1);
            }
            Some(encode(&if exponent < 0 { FloatOperation::Div.apply(one, power)? } else { power }))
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
