//! Functions of floats.

use std::num::FpCategory::*;

use irdl_ir::prelude::*;

use super::fold::{self, Categories};
use crate::arith::RoundingMode::*;
use crate::arith::{FastMath, FastMathFields, FloatLike, IntegerLike};

/// A function of one float.
#[irdl_op(
    traits(Pure, Elementwise),
    format($operand $fastmath attr-dict ":" type($result)),
    family(
        /// The magnitude.
        AbsFOp(name = "math.absf", fold = fold::magnitude),
        /// The inverse cosine.
        AcosOp(name = "math.acos"),
        /// The inverse hyperbolic cosine.
        AcoshOp(name = "math.acosh"),
        /// The inverse sine.
        AsinOp(name = "math.asin"),
        /// The inverse hyperbolic sine.
        AsinhOp(name = "math.asinh"),
        /// The inverse tangent.
        AtanOp(name = "math.atan"),
        /// The inverse hyperbolic tangent.
        AtanhOp(name = "math.atanh"),
        /// The cube root.
        CbrtOp(name = "math.cbrt"),
        /// Rounds up to an integer.
        CeilOp(name = "math.ceil", fold = |op, ir| fold::rounded(Upward, op, ir)),
        /// The cosine.
        CosOp(name = "math.cos"),
        /// The hyperbolic cosine.
        CoshOp(name = "math.cosh"),
        /// The error function.
        ErfOp(name = "math.erf"),
        /// One minus the error function.
        ErfcOp(name = "math.erfc"),
        /// `e` to the power of the operand.
        ExpOp(name = "math.exp"),
        /// Two to the power of the operand.
        Exp2Op(name = "math.exp2"),
        /// `exp(x) - 1`, accurate near zero.
        ExpM1Op(name = "math.expm1"),
        /// Rounds down to an integer.
        FloorOp(name = "math.floor", fold = |op, ir| fold::rounded(Downward, op, ir)),
        /// The natural logarithm.
        LogOp(name = "math.log"),
        /// The logarithm to base ten.
        Log10Op(name = "math.log10"),
        /// `log(1 + x)`, accurate near zero.
        Log1pOp(name = "math.log1p"),
        /// The logarithm to base two.
        Log2Op(name = "math.log2"),
        /// Rounds to the nearest integer, and ties away from zero.
        RoundOp(name = "math.round", fold = |op, ir| fold::rounded(ToNearestAway, op, ir)),
        /// Rounds to the nearest integer, and ties to even.
        RoundEvenOp(name = "math.roundeven", fold = |op, ir| fold::rounded(ToNearestEven, op, ir)),
        /// One over the square root.
        RsqrtOp(name = "math.rsqrt"),
        /// The sine.
        SinOp(name = "math.sin"),
        /// The hyperbolic sine.
        SinhOp(name = "math.sinh"),
        /// The square root.
        SqrtOp(name = "math.sqrt", fold = fold::square_root),
        /// The tangent.
        TanOp(name = "math.tan"),
        /// The hyperbolic tangent.
        TanhOp(name = "math.tanh"),
        /// Rounds toward zero to an integer.
        TruncOp(name = "math.trunc", fold = |op, ir| fold::rounded(TowardZero, op, ir)),
    )
)]
pub struct FloatUnaryOp<T: FloatLike> {
    operand: Operand<T>,
    fastmath: Fields<FastMathFields>,
    result: Res<T>,
}

/// A function of two floats.
#[irdl_op(
    traits(Pure, Elementwise),
    format($lhs "," $rhs $fastmath attr-dict ":" type($result)),
    family(
        /// The angle of the point whose `y` is `lhs` and whose `x` is `rhs`.
        Atan2Op(name = "math.atan2"),
        /// The magnitude of `lhs` with the sign of `rhs`.
        CopySignOp(name = "math.copysign", fold = fold::copied_sign),
        /// `lhs` to the power of `rhs`.
        PowFOp(name = "math.powf"),
    )
)]
pub struct FloatBinaryOp<T: FloatLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    fastmath: Fields<FastMathFields>,
    result: Res<T>,
}

/// Tells whether a float is of some class.
#[irdl_op(
    traits(Pure, Elementwise),
    format($operand attr-dict ":" type($operand)),
    spec_type = Categories,
    fold = fold::classified,
    family(
        /// Whether a float is neither infinite nor a NaN.
        IsFiniteOp(name = "math.isfinite", spec = Categories(&[Zero, Subnormal, Normal])),
        /// Whether a float is infinite.
        IsInfOp(name = "math.isinf", spec = Categories(&[Infinite])),
        /// Whether a float is a NaN.
        IsNaNOp(name = "math.isnan", spec = Categories(&[Nan])),
        /// Whether a float is finite, and neither zero nor subnormal.
        IsNormalOp(name = "math.isnormal", spec = Categories(&[Normal])),
    )
)]
pub struct ClassifyOp<T: FloatLike> {
    operand: Operand<T>,
    #[irdl(default = FastMath::NONE)]
    fastmath: Prop<FastMath>,
    result: Res<WithElement<T, I1>>,
}

/// The float nearest to `value` that lies between two bounds.
#[irdl_op(name = "math.clampf", fold = fold::clamped, traits(Pure, Elementwise), format(
    $value "to" " " "[" $min "," $max "]" $fastmath attr-dict ":" type($result)))]
pub struct ClampFOp<T: FloatLike> {
    value: Operand<T>,
    min: Operand<T>,
    max: Operand<T>,
    fastmath: Fields<FastMathFields>,
    result: Res<T>,
}

/// `a * b + c`, rounded once.
#[irdl_op(
    name = "math.fma",
    traits(Pure, Elementwise),
    format($a "," $b "," $c $fastmath attr-dict ":" type($result))
)]
pub struct FmaOp<T: FloatLike> {
    a: Operand<T>,
    b: Operand<T>,
    c: Operand<T>,
    fastmath: Fields<FastMathFields>,
    result: Res<T>,
}

/// A float to the power of a signed integer.
#[irdl_op(
    name = "math.fpowi",
    traits(Pure, Elementwise, OneShape),
    format($lhs "," $rhs $fastmath attr-dict ":" type($lhs) "," type($rhs))
)]
pub struct FPowIOp<T: FloatLike> {
    lhs: Operand<T>,
    rhs: Operand<IntegerLike>,
    fastmath: Fields<FastMathFields>,
    result: Res<T>,
}

/// The sine and the cosine at once.
#[irdl_op(
    name = "math.sincos",
    traits(Pure, Elementwise),
    format($operand $fastmath attr-dict ":" type($operand))
)]
pub struct SincosOp<T: FloatLike> {
    operand: Operand<T>,
    fastmath: Fields<FastMathFields>,
    #[irdl(printed = "sin")]
    sin: Res<T>,
    #[irdl(printed = "cos")]
    cos: Res<T>,
}
