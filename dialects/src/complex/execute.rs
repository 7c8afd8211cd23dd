//! What the ops do when they run. Sums and products round in the parts' format, and the rest is done in `f64`.

use irdl_ir::interpreter::{Compute, Kernel, Scalar};
use irdl_ir::prelude::*;
use num_complex::Complex64;

use super::*;
use crate::arith::evaluate::FloatOperation::{Add, Mul, Sub};
use crate::arith::evaluate::{Float, Integer, Number};
use crate::arith::kernels::{decode, encode, exact, format_of};
use crate::execution::by_member;

crate::execution::meanings! {
    Compute: UnaryOp, BinaryOp, CompareOp, PowiOp, CreateOp, ReOp, ImOp, PolarOp, BitcastOp;
}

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
    fn to_host(self) -> Complex64 {
        Complex64::new(self.0.to_f64(), self.1.to_f64())
    }

    fn from_host(kind: FloatKind, value: Complex64) -> Option<Self> {
        Some(Self(Float::from_host(kind, value.re)?, Float::from_host(kind, value.im)?))
    }
}

fn unary(kind: FloatKind, function: fn(Complex) -> Option<Complex>) -> Kernel {
    exact(kind, move |[operand]| function(operand))
}

fn binary(kind: FloatKind, function: fn(Complex, Complex) -> Option<Complex>) -> Kernel {
    exact(kind, move |[lhs, rhs]| function(lhs, rhs))
}

fn divide(lhs: Complex64, rhs: Complex64) -> Complex64 {
    if rhs.im == 0.0 { lhs / rhs.re } else { lhs.fdiv(rhs) }
}

fn tanh(z: Complex64) -> Complex64 {
    // From here on the real part rounds to 1, and further out the library would divide two infinities.
    const SATURATED: f64 = 20.0;
    if z.re.abs() > SATURATED {
        return Complex64::new(z.re.signum(), 4.0 * z.im.sin() * z.im.cos() * (-2.0 * z.re.abs()).exp());
    }
    z.tanh()
}

impl Compute for UnaryOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Complex>(ir, self.result(ir))?;
        let on_host = |function: fn(Complex64) -> Complex64| {
            exact(kind, move |[operand]: [Complex; 1]| Complex::from_host(kind, function(operand.to_host())))
        };
        Some(by_member!(self, ir, {
            ConjOp => unary(kind, |Complex(real, imaginary)| Some(Complex(real, imaginary.negated()?))),
            NegOp => unary(kind, |Complex(real, imaginary)| Some(Complex(real.negated()?, imaginary.negated()?))),
            CosOp => on_host(Complex64::cos),
            ExpOp => on_host(Complex64::exp),
            // Neither subtracts nearly equal numbers near zero.
            Expm1Op => on_host(|Complex64 { re, im }| {
                Complex64::new(re.exp_m1() * im.cos() - 2.0 * (im / 2.0).sin().powi(2), re.exp() * im.sin())
            }),
            Log1pOp => on_host(|z| match z.norm() < 0.5 {
                true => Complex64::new((2.0 * z.re + z.norm_sqr()).ln_1p() / 2.0, (z + 1.0).arg()),
                false => (z + 1.0).ln(),
            }),
            LogOp => on_host(Complex64::ln),
            RsqrtOp => on_host(|z| divide(Complex64::ONE, z.sqrt())),
            SignOp => on_host(|z| if z.norm() == 0.0 { z } else { z / z.norm() }),
            SinOp => on_host(Complex64::sin),
            SqrtOp => on_host(Complex64::sqrt),
            TanOp => on_host(|z| {
                let turned = tanh(Complex64::new(-z.im, z.re));
                Complex64::new(turned.im, -turned.re)
            }),
            TanhOp => on_host(tanh),
        }))
    }
}

impl Compute for BinaryOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Complex>(ir, self.result(ir))?;
        let on_host = |function: fn(Complex64, Complex64) -> Complex64| {
            exact(kind, move |[lhs, rhs]: [Complex; 2]| {
                Complex::from_host(kind, function(lhs.to_host(), rhs.to_host()))
            })
        };
        Some(by_member!(self, ir, {
            AddOp => binary(kind, |Complex(a, b), Complex(c, d)| Some(Complex(Add.apply(a, c)?, Add.apply(b, d)?))),
            SubOp => binary(kind, |Complex(a, b), Complex(c, d)| Some(Complex(Sub.apply(a, c)?, Sub.apply(b, d)?))),
            MulOp => binary(kind, |Complex(a, b), Complex(c, d)| {
                let real = Sub.apply(Mul.apply(a, c)?, Mul.apply(b, d)?)?;
                Some(Complex(real, Add.apply(Mul.apply(b, c)?, Mul.apply(a, d)?)?))
            }),
            DivOp => on_host(divide),
            PowOp => on_host(Complex64::powc),
            Atan2Op => on_host(|y, x| -Complex64::I * ((x + Complex64::I * y) / (x * x + y * y).sqrt()).ln()),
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
            let base = decode::<Complex>(kind, operands.first()?).to_host();
            let exponent = decode::<Integer>(width, operands.get(1)?).as_i64()?;
            let power =
                i32::try_from(exponent).map_or_else(|_| base.powf(exponent as f64), |small| base.powi(small));
            Some(encode(&Complex::from_host(kind, power)?))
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

impl Compute for PolarOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        by_member!(self, ir, {
            AbsOp => to_real(ir, self.complex(ir), |z| Float::from_host(z.0.kind, z.to_host().norm())),
            AngleOp => to_real(ir, self.complex(ir), |z| Float::from_host(z.0.kind, z.to_host().arg())),
        })
    }
}

impl Compute for BitcastOp {
    fn kernel(self, _: &Ir, _: usize) -> Option<Kernel> {
        Some(Kernel::new(|operands: &[Scalar]| operands.first().cloned()))
    }
}
