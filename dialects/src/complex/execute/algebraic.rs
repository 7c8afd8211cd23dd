//! The functions of complex numbers that need only arithmetic and square roots, and so work in every format.
//!
//! The textbook formulas square the parts, which overflows long before the result does. These divide the smaller
//! part by the larger first. At infinities and NaNs they give what MLIR's lowering to real arithmetic gives.

use irdl_ir::BigInt;

use super::real::Real;

/// The real and the imaginary part.
pub type Parts = [Real; 2];

/// The larger magnitude of the parts, and the magnitude of the whole as a multiple of that.
fn scaled_magnitude([re, im]: Parts) -> (Real, Real) {
    let larger = re.abs().max(im.abs());
    let ratio = re.abs().min(im.abs()) / larger;
    (larger, (ratio * ratio + re.constant(1.0)).sqrt())
}

pub fn abs(z @ [re, im]: Parts) -> Real {
    let (larger, factor) = scaled_magnitude(z);
    // There is no ratio of two zeros or two infinities.
    if factor.is_nan() { re.abs().min(im.abs()) } else { larger * factor }
}

pub fn multiply([a, b]: Parts, [c, d]: Parts) -> Parts {
    [a * c - b * d, b * c + a * d]
}

/// By Smith's method.
pub fn divide(lhs @ [a, b]: Parts, rhs @ [c, d]: Parts) -> Parts {
    let quotient = if c.abs() - d.abs() < 0.0 {
        let ratio = c / d;
        let denominator = d + ratio * c;
        [(a * ratio + b) / denominator, (b * ratio - a) / denominator]
    } else {
        let ratio = d / c;
        let denominator = c + ratio * d;
        [(a + b * ratio) / denominator, (b - a * ratio) / denominator]
    };
    if !quotient.into_iter().all(Real::is_nan) {
        return quotient;
    }
    // As in C, a number with one infinite part is infinite, and only its direction counts.
    let is_infinite = |z: Parts| z.into_iter().any(Real::is_infinite);
    let is_finite = |z: Parts| z.into_iter().all(Real::is_finite);
    let direction = |z: Parts| z.map(|part| a.constant(part.is_infinite().into()).with_sign_of(part));
    let infinity = a.constant(f64::INFINITY);
    if c == 0.0 && d == 0.0 {
        lhs.map(|part| infinity.with_sign_of(c) * part)
    } else if is_infinite(lhs) && is_finite(rhs) {
        multiply(direction(lhs), [c, -d]).map(|part| infinity * part)
    } else if is_finite(lhs) && is_infinite(rhs) {
        multiply(lhs, direction([c, -d])).map(|part| a.constant(0.0) * part)
    } else {
        quotient
    }
}

pub fn sign(z @ [re, im]: Parts) -> Parts {
    if re == 0.0 && im == 0.0 {
        return z;
    }
    let magnitude = abs(z);
    [re / magnitude, im / magnitude]
}

pub fn sqrt(z @ [re, im]: Parts) -> Parts {
    let zero = re.constant(0.0);
    let infinity = re.constant(f64::INFINITY);
    let zero_unless_nan = if im.is_nan() { im } else { zero };
    if im.is_infinite() {
        return [infinity, im];
    }
    if re == f64::INFINITY {
        return [infinity, zero_unless_nan];
    }
    if re == f64::NEG_INFINITY {
        return [zero_unless_nan, infinity.with_sign_of(im)];
    }
    if re == 0.0 && im == 0.0 {
        return [zero, zero];
    }
    // The larger part of the root is sqrt((|re| + |z|) / 2), in which nothing cancels.
    let two = re.constant(2.0);
    let (scale, factor) = scaled_magnitude(z);
    let larger = scale.sqrt() * ((re.abs() / scale + factor) / two).sqrt();
    let smaller = im.abs() / larger / two;
    if re < 0.0 { [smaller, larger.with_sign_of(im)] } else { [larger, smaller.with_sign_of(im)] }
}

pub fn rsqrt(z @ [re, im]: Parts) -> Parts {
    let zero = re.constant(0.0);
    if re == 0.0 && im == 0.0 {
        return [re.constant(f64::INFINITY), re.constant(f64::NAN)];
    }
    if re.is_infinite() || im.is_infinite() {
        let real = if re.is_finite() { zero } else { zero.with_sign_of(re) };
        return [real, -zero.with_sign_of(im)];
    }
    let root = sqrt(z);
    let magnitude = abs(root);
    [root[0] / magnitude / magnitude, -root[1] / magnitude / magnitude]
}

/// By repeated squaring. There is no result where that meets an infinity or a NaN.
pub fn integer_power(mut base: Parts, exponent: &BigInt) -> Option<Parts> {
    let one = [base[0].constant(1.0), base[0].constant(0.0)];
    if *exponent < BigInt::ZERO {
        base = divide(one, base);
    }
    let mut power = one;
    for bit in 0..exponent.bits() {
        if exponent.magnitude().bit(bit) {
            power = multiply(power, base);
        }
        base = multiply(base, base);
    }
    power.into_iter().all(Real::is_finite).then_some(power)
}
