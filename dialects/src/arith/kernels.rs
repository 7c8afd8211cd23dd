//! The arithmetic of [`evaluate`](super::evaluate) as kernels, with shortcuts for the host's own numbers.
//!
//! A shortcut gives up wherever a case is delicate, such as a NaN, so the exact function has the last word.

use irdl_ir::interpreter::{Kernel, Scalar};
use irdl_ir::prelude::*;
use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::Quad;

use super::evaluate::*;
use super::{AtomicRmwKind, CmpFPredicate, CmpIPredicate};

/// The number that a scalar's bits stand for.
pub fn decode<N: Number>(format: N::Format, scalar: &Scalar) -> N {
    N::decode(format, &scalar.bytes(N::byte_count(format)))
}

/// The bits of a number.
pub fn encode(number: &impl Number) -> Scalar {
    let mut bytes = Vec::new();
    number.encode(&mut bytes);
    Scalar::from_bytes(&bytes)
}

/// The format of a value's numbers, whether it is one or holds many.
pub fn format_of<N: Number>(ir: &Ir, value: Value) -> Option<N::Format> {
    N::format(ir, value.ty(ir).element_type_or_self(ir))
}

/// The kernel of a function of `N` numbers of one format.
pub fn exact<In: Number<Format: 'static>, Out: Number, const N: usize>(
    format: In::Format,
    function: impl Fn([In; N]) -> Option<Out> + 'static,
) -> Kernel {
    Kernel::new(move |operands| {
        let operands: &[Scalar; N] = operands.try_into().ok()?;
        Some(encode(&function(operands.each_ref().map(|operand| decode(format, operand)))?))
    })
}

/// A width of up to 64 bits.
#[derive(Clone, Copy)]
struct Word {
    unused: u32,
}

impl Word {
    fn new(width: u32) -> Option<Self> {
        (1..=u64::BITS).contains(&width).then(|| Self { unused: u64::BITS - width })
    }

    #[inline]
    fn wrap(self, bits: u64) -> u64 {
        bits & (u64::MAX >> self.unused)
    }

    #[inline]
    fn signed(self, bits: u64) -> i64 {
        (bits << self.unused) as i64 >> self.unused
    }

    #[inline]
    fn read(self, reading: Reading, bits: u64) -> i64 {
        if reading == Reading::Signed { self.signed(bits) } else { bits as i64 }
    }
}

#[inline]
pub(crate) fn single(bits: u64) -> f32 {
    f32::from_bits(bits as u32)
}

#[inline]
pub(crate) fn single_bits(value: f32) -> Option<u64> {
    (!value.is_nan()).then_some(value.to_bits().into())
}

#[inline]
pub(crate) fn double_bits(value: f64) -> Option<u64> {
    (!value.is_nan()).then_some(value.to_bits())
}

/// Adds to a kernel a shortcut for `f32` and for `f64`, whose body is an optional float of that type.
macro_rules! with_native_floats {
    ($kernel:expr, $kind:expr, |$($operand:ident),+| $body:expr) => {
        match $kind {
            FloatKind::F32 => $kernel.with_fast_path(move |words| {
                let [$($operand,)+ ..] = words.map(single);
                single_bits($body?)
            }),
            FloatKind::F64 => $kernel.with_fast_path(move |words| {
                let [$($operand,)+ ..] = words.map(f64::from_bits);
                double_bits($body?)
            }),
            _ => $kernel,
        }
    };
}

impl IntegerOperation {
    /// The operation on integers of this width.
    pub fn kernel(self, width: u32) -> Kernel {
        let mut kernel = exact(width, move |[lhs, rhs]| self.apply(&lhs, &rhs));
        if self.divides() {
            kernel = kernel.trapping();
        }
        let Some(word) = Word::new(width) else { return kernel };
        // A positive divisor cannot overflow.
        let dividing = move |lhs, rhs| (word.signed(rhs) > 0).then(|| (word.signed(lhs), word.signed(rhs)));
        let distance = move |rhs: u64| (rhs < width.into()).then_some(rhs);
        // The three common operations get closures of their own, so that a loop over a row has no branch in it.
        match self {
            Self::Add => kernel.with_fast_path(move |[lhs, rhs, _]| Some(word.wrap(lhs.wrapping_add(rhs)))),
            Self::Sub => kernel.with_fast_path(move |[lhs, rhs, _]| Some(word.wrap(lhs.wrapping_sub(rhs)))),
            Self::Mul => kernel.with_fast_path(move |[lhs, rhs, _]| Some(word.wrap(lhs.wrapping_mul(rhs)))),
            _ => kernel.with_fast_path(move |[lhs, rhs, _]| {
                Some(word.wrap(match self {
                    Self::And => lhs & rhs,
                    Self::Or => lhs | rhs,
                    Self::XOr => lhs ^ rhs,
                    Self::DivU => lhs.checked_div(rhs)?,
                    Self::RemU => lhs.checked_rem(rhs)?,
                    Self::DivS => dividing(lhs, rhs).map(|(lhs, rhs)| lhs / rhs)? as u64,
                    Self::RemS => dividing(lhs, rhs).map(|(lhs, rhs)| lhs % rhs)? as u64,
                    Self::FloorDivS => dividing(lhs, rhs).map(|(lhs, rhs)| lhs.div_euclid(rhs))? as u64,
                    Self::Shl => lhs << distance(rhs)?,
                    Self::ShrU => lhs >> distance(rhs)?,
                    Self::ShrS => (word.signed(lhs) >> distance(rhs)?) as u64,
                    Self::MaxU => lhs.max(rhs),
                    Self::MinU => lhs.min(rhs),
                    Self::MaxS => word.signed(lhs).max(word.signed(rhs)) as u64,
                    Self::MinS => word.signed(lhs).min(word.signed(rhs)) as u64,
                    _ => return None,
                }))
            }),
        }
    }
}

impl FloatOperation {
    /// The operation on floats of this format.
    pub fn kernel(self, kind: FloatKind) -> Kernel {
        let kernel = exact(kind, move |[lhs, rhs]| self.apply(lhs, rhs));
        let takes_less = matches!(self, Self::Minimum | Self::MinNum);
        match self {
            Self::Add => with_native_floats!(kernel, kind, |lhs, rhs| Some(lhs + rhs)),
            Self::Sub => with_native_floats!(kernel, kind, |lhs, rhs| Some(lhs - rhs)),
            Self::Mul => with_native_floats!(kernel, kind, |lhs, rhs| Some(lhs * rhs)),
            Self::Div => with_native_floats!(kernel, kind, |lhs, rhs| Some(lhs / rhs)),
            Self::Rem => kernel,
            Self::Maximum | Self::Minimum | Self::MaxNum | Self::MinNum => {
                with_native_floats!(kernel, kind, |lhs, rhs| {
                    if lhs.is_nan() || rhs.is_nan() {
                        None
                    } else {
                        Some(if lhs.total_cmp(&rhs).is_lt() == takes_less { lhs } else { rhs })
                    }
                })
            }
        }
    }
}

/// The kernel that flips the sign of a float.
pub fn negation(kind: FloatKind) -> Kernel {
    with_native_floats!(exact(kind, |[float]: [Float; 1]| float.negated()), kind, |operand| Some(-operand))
}

/// The kernel of `a * b + c`, rounded once.
pub fn fused_multiply_add(kind: FloatKind) -> Kernel {
    let kernel = exact(kind, move |operands: [Float; 3]| {
        let [a, b, c] = operands.map(|float| Quad::from_bits(kind.convert(float.bits, FloatKind::F128)));
        let nearest = a.mul_add(b, c);
        let cut = a.mul_add_r(b, c, rustc_apfloat::Round::TowardZero);
        // Rounding to odd keeps what the rounding to a narrower format needs to know.
        let odd = cut.value.to_bits() | u128::from(cut.status.contains(rustc_apfloat::Status::INEXACT));
        let bits = if kind == FloatKind::F128 { nearest.value.to_bits() } else { odd };
        Float { kind: FloatKind::F128, bits }.convert(kind)
    });
    with_native_floats!(kernel, kind, |a, b, c| Some(a.mul_add(b, c)))
}

impl CmpIPredicate {
    /// The comparison of integers of this width.
    pub fn kernel(self, width: u32) -> Kernel {
        let kernel = exact(width, move |[lhs, rhs]| Some(Integer::from_bool(self.holds(&lhs, &rhs))));
        if Word::new(width).is_none() {
            return kernel;
        }
        // Flipping the sign bits turns the signed order into the unsigned one.
        let flipped = u64::from(matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge)) << (width - 1);
        kernel.with_fast_path(move |[lhs, rhs, _]| {
            Some(self.accepts((lhs ^ flipped).cmp(&(rhs ^ flipped))).into())
        })
    }
}

impl CmpFPredicate {
    /// The comparison of floats of this format.
    pub fn kernel(self, kind: FloatKind) -> Kernel {
        let kernel = exact(kind, move |[lhs, rhs]: [Float; 2]| {
            Some(Integer::from_bool(self.accepts(lhs.compare(rhs))))
        });
        kernel.with_fast_path(move |[lhs, rhs, _]| {
            Some(self.accepts(widened(kind, lhs)?.partial_cmp(&widened(kind, rhs)?)).into())
        })
    }
}

/// The number that the bits of an `f32` or an `f64` stand for.
#[inline]
pub(crate) fn widened(kind: FloatKind, bits: u64) -> Option<f64> {
    match kind {
        FloatKind::F32 => Some(single(bits).into()),
        FloatKind::F64 => Some(f64::from_bits(bits)),
        _ => None,
    }
}

/// The bits of the nearest `f32` or `f64`, unless that is a NaN.
#[inline]
pub(crate) fn narrowed(kind: FloatKind, value: f64) -> Option<u64> {
    match kind {
        FloatKind::F32 => single_bits(value as f32),
        FloatKind::F64 => double_bits(value),
        _ => None,
    }
}

/// Whether the nearest `f64` has the magnitude of `float`, though perhaps not all of its digits.
pub(crate) fn is_in_double_range(float: Float) -> bool {
    let nearest = float.to_f64();
    let is_exact = || {
        float
            .compare(Float { kind: FloatKind::F64, bits: nearest.to_bits().into() })
            .is_some_and(|order| order.is_eq())
    };
    nearest.is_normal() || nearest.is_nan() || is_exact()
}

/// Whether a transcendental function in `f64` may have overflowed or underflowed. Its true zeros and poles all
/// have an operand that is infinite, zero, one or minus one.
pub(crate) fn may_have_left_double_range(operands: &[f64], result: f64) -> bool {
    let is_ordinary = |operand: &f64| operand.is_normal() && operand.abs() != 1.0;
    !result.is_normal() && !result.is_nan() && operands.iter().all(is_ordinary)
}

/// The kernel that rounds a float to the nearest of another format.
pub fn float_conversion(from: FloatKind, to: FloatKind) -> Kernel {
    exact(from, move |[float]: [Float; 1]| float.convert(to))
        .with_fast_path(move |[bits, ..]| narrowed(to, widened(from, bits)?))
}

impl Reading {
    /// The kernel of [`Reading::resize`].
    pub fn resize_kernel(self, from: u32, to: u32) -> Kernel {
        let kernel = exact(from, move |[integer]| Some(self.resize(&integer, to)));
        let Some((from, to)) = Word::new(from).zip(Word::new(to)) else { return kernel };
        kernel.with_fast_path(move |[bits, ..]| Some(to.wrap(from.read(self, bits) as u64)))
    }

    /// The kernel of [`Reading::to_float`].
    pub fn to_float_kernel(self, from: u32, to: FloatKind) -> Kernel {
        let kernel = exact(from, move |[integer]| self.to_float(&integer, to));
        let Some(from) = Word::new(from) else { return kernel };
        kernel.with_fast_path(move |[bits, ..]| {
            // An `f64` holds any `i32`, so there is only one rounding.
            let value = i32::try_from(from.read(self, bits)).ok()?;
            if value < 0 && self == Self::Unsigned {
                return None;
            }
            narrowed(to, value.into())
        })
    }

    /// The kernel of [`Reading::to_integer`].
    pub fn to_integer_kernel(self, from: FloatKind, to: u32) -> Kernel {
        exact(from, move |[float]| self.to_integer(float, to))
    }
}

/// Infinity, or the greatest number of a format that has none. Such a format has at most 8 bits.
pub fn greatest(kind: FloatKind) -> Option<Float> {
    Float::from_f64(kind, f64::INFINITY).filter(|float| !float.is_nan()).or_else(|| {
        let mut all = (0..1 << kind.width()).map(|bits| Float { kind, bits });
        all.rfind(|float| !float.is_nan() && !float.is_negative())
    })
}

impl AtomicRmwKind {
    /// What a reduction of no values of type `ty` comes to.
    pub fn identity(self, cx: &Context, ty: Type) -> Option<Scalar> {
        let float = |value| Some(encode(&Float::from_host(Float::format(cx, ty)?, value)?));
        let extreme = |is_negative| Some(encode(&greatest(Float::format(cx, ty)?)?.with_sign(is_negative)?));
        let integer = |make: fn(u32) -> Integer| Some(encode(&make(Integer::format(cx, ty)?)));
        match self {
            Self::Assign => None,
            Self::Addf => float(0.0),
            Self::Mulf => float(1.0),
            Self::Maximumf => extreme(true),
            Self::Minimumf => extreme(false),
            Self::Maxnumf => float(f64::NAN).or_else(|| extreme(true)),
            Self::Minnumf => float(f64::NAN).or_else(|| extreme(false)),
            Self::Addi | Self::Ori | Self::Xori | Self::Maxu => integer(|width| Integer::new(width, 0)),
            Self::Muli => integer(|width| Integer::new(width, 1)),
            Self::Andi | Self::Minu => integer(|width| Integer::new(width, -1)),
            Self::Maxs => integer(Integer::signed_min),
            Self::Mins => integer(|width| Integer::signed_min(width).complement()),
        }
    }

    /// The kernel that combines an old value of type `ty` with a new one.
    pub fn kernel(self, cx: &Context, ty: Type) -> Option<Kernel> {
        let float = |operation: FloatOperation| Some(operation.kernel(Float::format(cx, ty)?));
        let integer = |operation: IntegerOperation| Some(operation.kernel(Integer::format(cx, ty)?));
        match self {
            Self::Assign => Some(Kernel::new(|operands| operands.last().cloned())),
            Self::Addf => float(FloatOperation::Add),
            Self::Mulf => float(FloatOperation::Mul),
            Self::Maximumf => float(FloatOperation::Maximum),
            Self::Minimumf => float(FloatOperation::Minimum),
            Self::Maxnumf => float(FloatOperation::MaxNum),
            Self::Minnumf => float(FloatOperation::MinNum),
            Self::Addi => integer(IntegerOperation::Add),
            Self::Muli => integer(IntegerOperation::Mul),
            Self::Andi => integer(IntegerOperation::And),
            Self::Ori => integer(IntegerOperation::Or),
            Self::Xori => integer(IntegerOperation::XOr),
            Self::Maxs => integer(IntegerOperation::MaxS),
            Self::Maxu => integer(IntegerOperation::MaxU),
            Self::Mins => integer(IntegerOperation::MinS),
            Self::Minu => integer(IntegerOperation::MinU),
        }
    }
}
