//! The transcendental functions of complex numbers.
//!
//! At infinities and NaNs they give what MLIR's lowering to real arithmetic gives. The special cases keep a zero
//! from being multiplied by an infinity, which would make a NaN of a part that has a value.

use super::Function::{Cos, Cosh, Exp, Expm1, Log, Log1p, Sin, Sinh};
use super::algebraic::{self, abs, is, multiply};
use super::{Combination, Real, first_of};

/// The angle to the positive real axis.
pub fn angle<R: Real>([re, im]: [R; 2]) -> R {
    im.combine(Combination::Atan2, re)
}

fn half<R: Real>(number: R) -> R {
    number / number.constant(2.0)
}

/// `factor` times `e` to the power of `exponent`, which may be finite though that power is not.
fn times_exp<R: Real>(factor: R, exponent: R) -> R {
    let power = exponent.apply(Exp);
    let root = half(exponent).apply(Exp);
    R::choose(power.is_infinite(), root * factor * root, power * factor)
}

/// The power of `e`.
pub fn exp<R: Real>([re, im]: [R; 2]) -> [R; 2] {
    [times_exp(im.apply(Cos), re), R::choose(im.is(0.0), im.constant(0.0), times_exp(im.apply(Sin), re))]
}

/// The power of `e`, less 1. Near zero, nothing nearly equal is subtracted.
pub fn expm1<R: Real>(z @ [re, im]: [R; 2]) -> [R; 2] {
    let half_sine = half(im).apply(Sin);
    let cosine_minus_one = re.constant(-2.0) * half_sine * half_sine;
    [re.apply(Expm1) * im.apply(Cos) + cosine_minus_one, exp(z)[1]]
}

/// The natural logarithm.
pub fn log<R: Real>(z: [R; 2]) -> [R; 2] {
    let magnitude = abs(z);
    // Half of an infinite magnitude may be finite.
    let by_half = abs(z.map(half)).apply(Log) + magnitude.constant(std::f64::consts::LN_2);
    [R::choose(magnitude.is_infinite(), by_half, magnitude.apply(Log)), angle(z)]
}

/// The logarithm of 1 more than the number.
pub fn log1p<R: Real>(z @ [re, im]: [R; 2]) -> [R; 2] {
    let sum = [re + re.constant(1.0), im];
    // Adding 1 would round away most of a small number.
    let of_small = half((re.constant(2.0) * re + re * re + im * im).apply(Log1p));
    let [real, imaginary] = log(sum);
    [R::choose(abs(z).is_less(re.constant(0.5)), of_small, real), imaginary]
}

/// The sine.
pub fn sin<R: Real>([re, im]: [R; 2]) -> [R; 2] {
    [im.apply(Cosh) * re.apply(Sin), im.apply(Sinh) * re.apply(Cos)]
}

/// The cosine.
pub fn cos<R: Real>([re, im]: [R; 2]) -> [R; 2] {
    [im.apply(Cosh) * re.apply(Cos), -im.apply(Sinh) * re.apply(Sin)]
}

/// The hyperbolic tangent.
pub fn tanh<R: Real>([re, im]: [R; 2]) -> [R; 2] {
    let zero = re.constant(0.0);
    let sign = re.constant(1.0).with_sign_of(re);
    let cosine = im.apply(Cos);
    let sinh = re.apply(Sinh);
    let denominator = sinh * sinh + cosine * cosine;
    // Far from zero this would divide two infinities.
    let real = R::choose(denominator.is_infinite(), sign, sinh * (re.apply(Cosh) / denominator));
    let imaginary = R::choose(im.is(0.0), zero, cosine * im.apply(Sin) / denominator);
    first_of([(re.is_infinite() & !im.is_finite(), [sign, zero])], [real, imaginary])
}

/// The tangent, which is `-i * tanh(i * z)`.
pub fn tan<R: Real>([re, im]: [R; 2]) -> [R; 2] {
    let [real, imaginary] = tanh([-im, re]);
    [imaginary, -real]
}

/// The power.
pub fn pow<R: Real>(base: [R; 2], exponent @ [re, im]: [R; 2]) -> [R; 2] {
    let zero = re.constant(0.0);
    let distance = abs(base);
    let direction = angle(base);
    let magnitude = distance.combine(Combination::Pow, re) * (-im * direction).apply(Exp);
    let phase = re * direction + im * distance.apply(Log);
    let of_infinity = R::choose(zero.is_less(re), re.constant(f64::INFINITY), zero);
    let cases = [
        (is(base, 1.0) | is(exponent, 0.0), [re.constant(1.0), zero]),
        (im.is(0.0) & is(base, 0.0) & zero.is_less(re), [zero, zero]),
        (im.is(0.0) & is(base, f64::INFINITY) & !re.is_nan(), [of_infinity, zero]),
    ];
    first_of(cases, [magnitude * phase.apply(Cos), magnitude * phase.apply(Sin)])
}

/// `-i * log((x + i * y) / sqrt(x * x + y * y))`.
pub fn atan2<R: Real>(y: [R; 2], x: [R; 2]) -> [R; 2] {
    let imaginary_unit = |sign: f64| [x[0].constant(0.0), x[0].constant(sign)];
    let [xx, yy] = [x, y].map(|z| multiply(z, z));
    let radius = algebraic::sqrt([xx[0] + yy[0], xx[1] + yy[1]]);
    let [real, imaginary] = multiply(imaginary_unit(1.0), y);
    let point = [x[0] + real, x[1] + imaginary];
    multiply(imaginary_unit(-1.0), log(algebraic::divide(point, radius)))
}
