//! Functions of complex numbers.

use irdl_ir::prelude::*;

use super::{FloatComplex, fold};
use crate::arith::{FastMath, FastMathFields};

/// A function of one complex number.
#[irdl_op(
    traits(Pure, Elementwise),
    format($complex $fastmath attr-dict ":" type($complex)),
    family(
        /// Negates the imaginary part.
        ConjOp(name = "complex.conj", fold = fold::applied_twice),
        /// The cosine.
        CosOp(name = "complex.cos"),
        /// `e` to the power of the operand.
        ExpOp(name = "complex.exp"),
        /// `exp(z) - 1`, accurate near zero.
        Expm1Op(name = "complex.expm1"),
        /// The natural logarithm.
        LogOp(name = "complex.log"),
        /// `log(1 + z)`, accurate near zero.
        Log1pOp(name = "complex.log1p"),
        /// Negates both parts.
        NegOp(name = "complex.neg", fold = fold::applied_twice),
        /// One over the square root.
        RsqrtOp(name = "complex.rsqrt"),
        /// The number divided by its magnitude.
        SignOp(name = "complex.sign"),
        /// The sine.
        SinOp(name = "complex.sin"),
        /// The square root.
        SqrtOp(name = "complex.sqrt"),
        /// The tangent.
        TanOp(name = "complex.tan"),
        /// The hyperbolic tangent.
        TanhOp(name = "complex.tanh"),
    )
)]
pub struct UnaryOp<T: FloatComplex> {
    complex: Operand<T>,
    fastmath: Fields<FastMathFields>,
    result: Res<T>,
}

/// A function of two complex numbers.
#[irdl_op(
    traits(Pure, Elementwise),
    format($lhs "," $rhs $fastmath attr-dict ":" type($result)),
    family(
        /// The sum.
        AddOp(name = "complex.add"),
        /// The inverse tangent of `lhs / rhs`.
        Atan2Op(name = "complex.atan2"),
        /// The quotient.
        DivOp(name = "complex.div"),
        /// The product.
        MulOp(name = "complex.mul"),
        /// `lhs` to the power of `rhs`.
        PowOp(name = "complex.pow"),
        /// The difference.
        SubOp(name = "complex.sub"),
    )
)]
pub struct BinaryOp<T: FloatComplex> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    fastmath: Fields<FastMathFields>,
    result: Res<T>,
}

/// Compares two complex numbers.
#[irdl_op(
    traits(Pure, Elementwise),
    format($lhs "," $rhs attr-dict ":" type($lhs)),
    family(
        /// Whether both parts are equal.
        EqualOp(name = "complex.eq"),
        /// Whether either part differs.
        NotEqualOp(name = "complex.neq"),
    )
)]
pub struct CompareOp<T: FloatComplex> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: Res<I1>,
}

/// A complex number to the power of a signed integer.
#[irdl_op(
    name = "complex.powi",
    traits(Pure, Elementwise),
    format($lhs "," $rhs ("fastmath" "" $fastmath^)? attr-dict ":" type($result) "," type($rhs))
)]
pub struct PowiOp<T: FloatComplex> {
    lhs: Operand<T>,
    rhs: Operand<SignlessInteger>,
    fastmath: Option<Prop<FastMath>>,
    result: Res<T>,
}
