//! The functions of complex numbers that need only arithmetic and square roots, and so work in every format.
//!
//! The textbook formulas square the parts, which overflows long before the result does. These divide the smaller
//! part by the larger first. At infinities and NaNs they give what MLIR's lowering to real arithmetic gives.

use super::{Real, first_of};

/// Whether neither part is an infinity or a NaN.
pub fn is_finite<R: Real>([re, im]: [R; 2]) -> R::Condition {
    re.is_finite() & im.is_finite()
}

fn is_infinite<R: Real>([re, im]: [R; 2]) -> R::Condition {
    re.is_infinite() | im.is_infinite()
}

/// Whether the number equals the real number `value`.
pub(super) fn is<R: Real>([re, im]: [R; 2], value: f64) -> R::Condition {
    re.is(value) & im.is(0.0)
}

/// The larger magnitude of the parts, and the magnitude of the whole as a multiple of that.
fn scaled_magnitude<R: Real>([re, im]: [R; 2]) -> (R, R) {
    let larger = re.abs().max(im.abs());
    let ratio = re.abs().min(im.abs()) / larger;
    (larger, (ratio * ratio + re.constant(1.0)).sqrt())
}

/// The distance from zero.
pub fn abs<R: Real>(z @ [re, im]: [R; 2]) -> R {
    let (larger, factor) = scaled_magnitude(z);
    // There is no ratio of two zeros or two infinities.
    R::choose(factor.is_nan(), re.abs().min(im.abs()), larger * factor)
}

/// The product.
pub fn multiply<R: Real>([a, b]: [R; 2], [c, d]: [R; 2]) -> [R; 2] {
    [a * c - b * d, b * c + a * d]
}

/// The quotient, by Smith's method.
pub fn divide<R: Real>(lhs @ [a, b]: [R; 2], rhs @ [c, d]: [R; 2]) -> [R; 2] {
    let zero = a.constant(0.0);
    let infinity = a.constant(f64::INFINITY);
    let by_imaginary = {
        let ratio = c / d;
        let denominator = d + ratio * c;
        [(a * ratio + b) / denominator, (b * ratio - a) / denominator]
    };
    let by_real = {
        let ratio = d / c;
        let denominator = c + ratio * d;
        [(a + b * ratio) / denominator, (b - a * ratio) / denominator]
    };
    let quotient = first_of([((c.abs() - d.abs()).is_less(zero), by_imaginary)], by_real);

    // As in C, a number with one infinite part is infinite, and only its direction counts.
    let direction =
        |z: [R; 2]| z.map(|part| R::choose(part.is_infinite(), a.constant(1.0), zero).with_sign_of(part));
    let cases = [
        (!(quotient[0].is_nan() & quotient[1].is_nan()), quotient),
        (is(rhs, 0.0), lhs.map(|part| infinity.with_sign_of(c) * part)),
        (is_infinite(lhs) & is_finite(rhs), multiply(direction(lhs), [c, -d]).map(|part| infinity * part)),
        (is_finite(lhs) & is_infinite(rhs), multiply(lhs, direction([c, -d])).map(|part| zero * part)),
    ];
    first_of(cases, quotient)
}

/// The number of the same direction at a distance of 1, or zero for zero.
pub fn sign<R: Real>(z @ [re, im]: [R; 2]) -> [R; 2] {
    let magnitude = abs(z);
    first_of([(is(z, 0.0), z)], [re / magnitude, im / magnitude])
}

/// The square root whose real part is not negative.
pub fn sqrt<R: Real>(z @ [re, im]: [R; 2]) -> [R; 2] {
    let zero = re.constant(0.0);
    let two = re.constant(2.0);
    let infinity = re.constant(f64::INFINITY);
    let zero_unless_nan = R::choose(im.is_nan(), im, zero);
    // The larger part of the root is sqrt((|re| + |z|) / 2), in which nothing cancels.
    let (scale, factor) = scaled_magnitude(z);
    let larger = scale.sqrt() * ((re.abs() / scale + factor) / two).sqrt();
    let smaller = im.abs() / larger / two;
    let cases = [
        (im.is_infinite(), [infinity, im]),
        (re.is(f64::INFINITY), [infinity, zero_unless_nan]),
        (re.is(f64::NEG_INFINITY), [zero_unless_nan, infinity.with_sign_of(im)]),
        (is(z, 0.0), [zero, zero]),
        (re.is_less(zero), [smaller, larger.with_sign_of(im)]),
    ];
    first_of(cases, [larger, smaller.with_sign_of(im)])
}

/// One over the square root.
pub fn rsqrt<R: Real>(z @ [re, im]: [R; 2]) -> [R; 2] {
    let zero = re.constant(0.0);
    let root = sqrt(z);
    let magnitude = abs(root);
    let cases = [
        (is(z, 0.0), [re.constant(f64::INFINITY), re.constant(f64::NAN)]),
        (is_infinite(z), [R::choose(re.is_finite(), zero, zero.with_sign_of(re)), -zero.with_sign_of(im)]),
    ];
    first_of(cases, [root[0] / magnitude / magnitude, -root[1] / magnitude / magnitude])
}

/// The power to an integer, by repeated squaring. `bits` are those of the integer's magnitude, from the lowest. The
/// result counts only if it [is finite](is_finite).
pub fn integer_power<R: Real>(
    base: [R; 2],
    is_negative: R::Condition,
    bits: impl Iterator<Item = R::Condition>,
) -> [R; 2] {
    let one = [base[0].constant(1.0), base[0].constant(0.0)];
    let mut square = first_of([(is_negative, divide(one, base))], base);
    let mut power = one;
    for bit in bits {
        power = first_of([(bit, multiply(power, square))], power);
        square = multiply(square, square);
    }
    power
}
