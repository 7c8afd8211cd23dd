//! The transcendental functions of complex numbers, in `f64`.
//!
//! At infinities and NaNs they give what MLIR's lowering to real arithmetic gives. The special cases keep a zero
//! from being multiplied by an infinity, which would make a NaN of a part that has a value.

use super::algebraic;
use super::real::Real;

/// The real and the imaginary part.
pub type Doubles = [f64; 2];

fn reals(z: Doubles) -> algebraic::Parts {
    z.map(Real::double)
}

pub fn abs(z: Doubles) -> f64 {
    algebraic::abs(reals(z)).0.to_f64()
}

pub fn angle([re, im]: Doubles) -> f64 {
    libm::atan2(im, re)
}

/// `factor` times `e` to the power of `exponent`, which may be finite though that power is not.
fn times_exp(factor: f64, exponent: f64) -> f64 {
    let power = libm::exp(exponent);
    if power.is_infinite() {
        let root = libm::exp(exponent / 2.0);
        return root * factor * root;
    }
    power * factor
}

pub fn exp([re, im]: Doubles) -> Doubles {
    let imaginary = if im == 0.0 { 0.0 } else { times_exp(libm::sin(im), re) };
    [times_exp(libm::cos(im), re), imaginary]
}

/// Near zero, nothing nearly equal is subtracted.
pub fn expm1(z @ [re, im]: Doubles) -> Doubles {
    let half_sine = libm::sin(im / 2.0);
    let cosine_minus_one = -2.0 * half_sine * half_sine;
    [libm::expm1(re) * libm::cos(im) + cosine_minus_one, exp(z)[1]]
}

pub fn log(z @ [re, im]: Doubles) -> Doubles {
    let magnitude = abs(z);
    if magnitude.is_infinite() {
        // Half of it may be finite.
        return [libm::log(abs([re / 2.0, im / 2.0])) + std::f64::consts::LN_2, angle(z)];
    }
    [libm::log(magnitude), angle(z)]
}

pub fn log1p(z @ [re, im]: Doubles) -> Doubles {
    let sum = [re + 1.0, im];
    if abs(z) < 0.5 {
        // Adding 1 would round away most of so small a number.
        return [libm::log1p(2.0 * re + re * re + im * im) / 2.0, angle(sum)];
    }
    log(sum)
}

pub fn sin([re, im]: Doubles) -> Doubles {
    [libm::cosh(im) * libm::sin(re), libm::sinh(im) * libm::cos(re)]
}

pub fn cos([re, im]: Doubles) -> Doubles {
    [libm::cosh(im) * libm::cos(re), -libm::sinh(im) * libm::sin(re)]
}

pub fn tanh([re, im]: Doubles) -> Doubles {
    let cosine = libm::cos(im);
    let sinh = libm::sinh(re);
    let denominator = sinh * sinh + cosine * cosine;
    if re.is_infinite() && !im.is_finite() {
        return [re.signum(), 0.0];
    }
    // Far from zero this would divide two infinities.
    let real = if denominator.is_infinite() { re.signum() } else { sinh * (libm::cosh(re) / denominator) };
    let imaginary = if im == 0.0 { 0.0 } else { cosine * libm::sin(im) / denominator };
    [real, imaginary]
}

/// `-i * tanh(i * z)`.
pub fn tan([re, im]: Doubles) -> Doubles {
    let [real, imaginary] = tanh([-im, re]);
    [imaginary, -real]
}

pub fn pow(base: Doubles, [re, im]: Doubles) -> Doubles {
    if base == [1.0, 0.0] || [re, im] == [0.0, 0.0] {
        return [1.0, 0.0];
    }
    if im == 0.0 && base == [0.0, 0.0] && re > 0.0 {
        return [0.0, 0.0];
    }
    if im == 0.0 && base == [f64::INFINITY, 0.0] && !re.is_nan() {
        return [if re > 0.0 { f64::INFINITY } else { 0.0 }, 0.0];
    }
    let magnitude = libm::pow(abs(base), re) * libm::exp(-im * angle(base));
    let phase = re * angle(base) + im * libm::log(abs(base));
    [magnitude * libm::cos(phase), magnitude * libm::sin(phase)]
}

/// `-i * log((x + i * y) / sqrt(x * x + y * y))`.
pub fn atan2(y: Doubles, x: Doubles) -> Doubles {
    let [xx, yy] = [x, y].map(|z| algebraic::multiply(reals(z), reals(z)));
    let radius = algebraic::sqrt([xx[0] + yy[0], xx[1] + yy[1]]);
    let [real, imaginary] = algebraic::multiply(reals([0.0, 1.0]), reals(y));
    let point = [Real::double(x[0]) + real, Real::double(x[1]) + imaginary];
    let logarithm = log(algebraic::divide(point, radius).map(|part| part.0.to_f64()));
    algebraic::multiply(reals([0.0, -1.0]), reals(logarithm)).map(|part| part.0.to_f64())
}
