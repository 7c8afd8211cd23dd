//! What the ops do when they run.
//!
//! Sums and products round at each step, in the format of the parts. The other functions are computed in a format
//! of at least 64 bits, and rounded once at the end.

mod real;

use irdl_ir::interpreter::{Compute, Kernel, Scalar};
use irdl_ir::prelude::*;
use num_traits::ToPrimitive;
use real::Real;

use super::formulas::{Real as _, algebraic, transcendental};
use super::*;
use crate::arith::evaluate::FloatOperation::{Add, Mul, Sub};
use crate::arith::evaluate::{Float, Integer, Number};
use crate::arith::kernels::{
    decode, encode, exact, format_of, is_in_double_range, may_have_left_double_range,
};
use crate::execution::by_member;

crate::execution::meanings! {
    Compute: UnaryOp, BinaryOp, CompareOp, PowiOp, CreateOp, ReOp, ImOp, PolarOp, BitcastOp;
}

type Parts = [Real; 2];

/// The real and the imaginary part.
#[derive(Clone, Copy)]
struct Complex(Float, Float);

impl Number for Complex {
    type Format = FloatKind;

    fn format(cx: &Context, ty: Type) -> Option<FloatKind> {
        Float::format(cx, ty.cast::<ComplexType>(cx)?.element_type(cx))
    }

    fn byte_count(kind: FloatKind) -> usize {
        2 * Float::byte_count(kind)
    }

    fn decode(kind: FloatKind, bytes: &[u8]) -> Self {
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        Self(Float::decode(kind, real), Float::decode(kind, imaginary))
    }

    fn encode(&self, bytes: &mut Vec<u8>) {
        self.0.encode(bytes);
        self.1.encode(bytes);
    }

    fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self> {
        let &[real, imaginary] = attribute.cast::<ArrayAttr>(cx)?.elements(cx) else { return None };
        Some(Self(Float::from_attribute(cx, real)?, Float::from_attribute(cx, imaginary)?))
    }

    fn to_attribute(&self, cx: &Context, _: Type) -> Attribute {
        let part = |part: Float| part.to_attribute(cx, FloatType::new(part.kind).into());
        ArrayAttr::new(cx, &[part(self.0), part(self.1)]).into()
    }
}

impl Complex {
    fn to_parts(self) -> Parts {
        [self.0, self.1].map(Real::new)
    }

    fn to_doubles(self) -> Parts {
        [self.0, self.1].map(|part| Real::double(part.to_f64()))
    }

    fn from_parts(kind: FloatKind, [real, imaginary]: Parts) -> Option<Self> {
        Some(Self(real.0.convert(kind)?, imaginary.0.convert(kind)?))
    }

    fn is_in_double_range(self) -> bool {
        is_in_double_range(self.0) && is_in_double_range(self.1)
    }
}

/// The kernel of a function that is computed in `f64`. For a wider format it has no result beyond that range.
fn in_double<const N: usize>(kind: FloatKind, function: impl Fn([Parts; N]) -> Parts + 'static) -> Kernel {
    let is_wide = kind.width() > 64;
    let kernel = exact(kind, move |numbers: [Complex; N]| {
        let operands = numbers.map(Complex::to_doubles);
        let result = function(operands);
        let magnitude = |z| algebraic::abs::<Real>(z).0.to_f64();
        let has_left_range = || may_have_left_double_range(&operands.map(magnitude), magnitude(result));
        if is_wide && (!numbers.into_iter().all(Complex::is_in_double_range) || has_left_range()) {
            return None;
        }
        Complex::from_parts(kind, result)
    });
    if is_wide { kernel.limited_to_double_range() } else { kernel }
}

fn unary(kind: FloatKind, function: fn(Complex) -> Option<Complex>) -> Kernel {
    exact(kind, move |[operand]| function(operand))
}

fn binary(kind: FloatKind, function: fn(Complex, Complex) -> Option<Complex>) -> Kernel {
    exact(kind, move |[lhs, rhs]| function(lhs, rhs))
}

impl Compute for UnaryOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Complex>(ir, self.result(ir))?;
        let approximated = |function: fn(Parts) -> Parts| in_double(kind, move |[z]| function(z));
        let in_any_format = |function: fn(Parts) -> Parts| {
            exact(kind, move |[z]: [Complex; 1]| Complex::from_parts(kind, function(z.to_parts())))
        };
        Some(by_member!(self, ir, {
            ConjOp => unary(kind, |Complex(real, imaginary)| Some(Complex(real, imaginary.negated()?))),
            NegOp => unary(kind, |Complex(real, imaginary)| Some(Complex(real.negated()?, imaginary.negated()?))),
            RsqrtOp => in_any_format(algebraic::rsqrt),
            SignOp => in_any_format(algebraic::sign),
            SqrtOp => in_any_format(algebraic::sqrt),
            CosOp => approximated(transcendental::cos),
            ExpOp => approximated(transcendental::exp),
            Expm1Op => approximated(transcendental::expm1),
            LogOp => approximated(transcendental::log),
            Log1pOp => approximated(transcendental::log1p),
            SinOp => approximated(transcendental::sin),
            TanOp => approximated(transcendental::tan),
            TanhOp => approximated(transcendental::tanh),
        }))
    }
}

impl Compute for BinaryOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Complex>(ir, self.result(ir))?;
        Some(by_member!(self, ir, {
            AddOp => binary(kind, |Complex(a, b), Complex(c, d)| Some(Complex(Add.apply(a, c)?, Add.apply(b, d)?))),
            SubOp => binary(kind, |Complex(a, b), Complex(c, d)| Some(Complex(Sub.apply(a, c)?, Sub.apply(b, d)?))),
            MulOp => binary(kind, |Complex(a, b), Complex(c, d)| {
                let real = Sub.apply(Mul.apply(a, c)?, Mul.apply(b, d)?)?;
                Some(Complex(real, Add.apply(Mul.apply(b, c)?, Mul.apply(a, d)?)?))
            }),
            DivOp => binary(kind, |lhs, rhs| {
                Complex::from_parts(lhs.0.kind, algebraic::divide(lhs.to_parts(), rhs.to_parts()))
            }),
            PowOp => in_double(kind, |[base, exponent]| transcendental::pow(base, exponent)),
            Atan2Op => in_double(kind, |[y, x]| transcendental::atan2(y, x)),
        }))
    }
}

impl Compute for CompareOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let asks_equal = self.is::<EqualOp>(ir);
        Some(exact(
            format_of::<Complex>(ir, self.lhs(ir))?,
            move |[Complex(a, b), Complex(c, d)]: [Complex; 2]| {
                let is_equal = [a.compare(c), b.compare(d)] == [Some(std::cmp::Ordering::Equal); 2];
                Some(Integer::from_bool(is_equal == asks_equal))
            },
        ))
    }
}

impl Compute for PowiOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Complex>(ir, self.lhs(ir))?;
        let width = format_of::<Integer>(ir, self.rhs(ir))?;
        Some(Kernel::new(move |operands| {
            let base = decode::<Complex>(kind, operands.first()?);
            let exponent = decode::<Integer>(width, operands.get(1)?).to_signed();
            let bits = (0..exponent.bits()).map(|bit| exponent.magnitude().bit(bit));
            let mut power = algebraic::integer_power(base.to_parts(), exponent < BigInt::ZERO, bits);
            if !algebraic::is_finite(power) {
                power = transcendental::pow(base.to_doubles(), [exponent.to_f64()?, 0.0].map(Real::double));
            }
            Some(encode(&Complex::from_parts(kind, power)?))
        }))
    }
}

impl Compute for CreateOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        Some(exact(format_of::<Float>(ir, self.real(ir))?, |[real, imaginary]| {
            Some(Complex(real, imaginary))
        }))
    }
}

fn to_real(ir: &Ir, complex: Value, function: fn(Complex) -> Option<Float>) -> Option<Kernel> {
    Some(exact(format_of::<Complex>(ir, complex)?, move |[operand]| function(operand)))
}

impl Compute for ReOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        to_real(ir, self.complex(ir), |Complex(real, _)| Some(real))
    }
}

impl Compute for ImOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        to_real(ir, self.complex(ir), |Complex(_, imaginary)| Some(imaginary))
    }
}

fn angle(z: Complex) -> f64 {
    let [real, imaginary] = z.to_parts();
    let larger = real.abs().max(imaginary.abs());
    if z.is_in_double_range() || !larger.is_finite() {
        return transcendental::angle(z.to_doubles()).0.to_f64();
    }
    // Scaling keeps the angle, and brings the larger part into the range of `f64`.
    transcendental::angle([real / larger, imaginary / larger]).0.to_f64()
}

impl Compute for PolarOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        by_member!(self, ir, {
            AbsOp => to_real(ir, self.complex(ir), |z| algebraic::abs(z.to_parts()).0.convert(z.0.kind)),
            AngleOp => to_real(ir, self.complex(ir), |z| Float::from_host(z.0.kind, angle(z))),
        })
    }
}

/// A scalar gives each part whole bytes, while in the single number the parts have no bits between them.
impl Compute for BitcastOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let part_width = |ty: Type| ty.cast::<ComplexType>(ir)?.element_type(ir).bit_width(ir);
        let (width, from, to) = match (part_width(self.operand_type(ir)), part_width(self.result_type(ir))) {
            (Some(width), None) => (width, width.next_multiple_of(8), width),
            (None, Some(width)) => (width, width, width.next_multiple_of(8)),
            _ => (0, 0, 0),
        };
        if from == to {
            return Some(Kernel::new(|operands: &[Scalar]| operands.first().cloned()));
        }
        Some(exact(2 * from, move |[bits]: [Integer; 1]| {
            let real = bits.resize_unsigned(width).to_unsigned();
            let imaginary = bits.to_unsigned() >> from;
            Some(Integer::from_big(2 * to, imaginary << to | real))
        }))
    }
}
