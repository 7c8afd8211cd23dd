//! Spells floats as MLIR does: six digits if they read back, else all digits, else the bit pattern.
//!
//! MLIR's digits are not the correctly rounded ones: it first cuts the exact value down to about as many
//! bits as the digits need, and rounds what is left half up. Matching its text takes the same steps.
//!
//! `rustc_apfloat` prints in the same way, but one digit at a time, and a file of weights is little else than floats.
//! These are nanoseconds for one literal in an optimised build, as the best of five runs over scattered values:
//!
//! | values | here | here, without `cut_quickly` | `rustc_apfloat` |
//! |---|---|---|---|
//! | `f32` between 0 and 1 | 170 | 480 | 1,100 |
//! | `f64` between 0 and 1 | 190 | 980 | 2,200 |
//! | `f64` near 1e-300 | 5,600 | 5,100 | 160,000 |
//!
//! The first two rows are the reason for `cut_quickly`, and the last is the reason for `cut`.

use std::fmt::Write;

use num_bigint::BigUint;

use super::float::{FloatKind, Magnitude};

const SHORT_DIGITS: u32 = 6;

/// How many zeros may stand beside the point before scientific notation takes over.
const MAX_PADDING: i32 = 3;

/// The digits that `bits` bits are sure to hold; 59/196 lies just below log10(2).
fn digits_in(bits: u64) -> u32 {
    (bits * 59 / 196) as u32
}

/// `digits * 10^exponent`.
struct Decimal {
    digits: u128,
    exponent: i32,
}

impl Decimal {
    /// `significand * 2^exponent` in at most `precision` digits, without trailing zeros.
    fn new(significand: u128, exponent: i32, precision: u32) -> Self {
        if significand == 0 {
            return Self { digits: 0, exponent: 0 };
        }
        let zeros = significand.trailing_zeros();
        let significand = significand >> zeros;
        let exponent = exponent + zeros as i32;
        // The inverse of `digits_in`.
        let kept_bits = u64::from(precision * 196).div_ceil(59);
        let Self { mut digits, mut exponent } = Self::cut_quickly(significand, exponent, kept_bits)
            .unwrap_or_else(|| Self::cut(significand, exponent, kept_bits));
        let excess = (digits.ilog10() + 1).saturating_sub(precision);
        if excess > 0 {
            digits = (digits / 10u128.pow(excess - 1) + 5) / 10;
            exponent += excess as i32;
        }
        while digits % 10 == 0 {
            digits /= 10;
            exponent += 1;
        }
        Self { digits, exponent }
    }

    /// Drops low digits of the exact value until little more than `kept_bits` remain.
    fn cut(significand: u128, exponent: i32, kept_bits: u64) -> Self {
        let exact = match exponent {
            0.. => BigUint::from(significand) << exponent,
            _ => BigUint::from(5u8).pow(exponent.unsigned_abs()) * significand,
        };
        let dropped = digits_in(exact.bits().saturating_sub(kept_bits));
        let digits = u128::try_from(exact / BigUint::from(10u8).pow(dropped));
        Self { digits: digits.expect("no format keeps 128 bits"), exponent: exponent.min(0) + dropped as i32 }
    }

    /// [`Self::cut`] in machine integers, which serves values of everyday size. It gives `None` on overflow.
    fn cut_quickly(significand: u128, exponent: i32, kept_bits: u64) -> Option<Self> {
        // The exact digits of `significand / 2^n` are those of `significand * 5^n`.
        let fives = exponent.min(0).unsigned_abs();
        let bits = if fives == 0 {
            u64::from(significand.ilog2() + 1) + exponent as u64
        } else {
            let logarithm =
                (significand as f64).log2() + f64::from(fives) * (std::f64::consts::LOG2_10 - 1.0);
            // Too near a power of two, the logarithm's error could change the count.
            if !(1e-6..1.0 - 1e-6).contains(&logarithm.fract()) {
                return None;
            }
            logarithm as u64 + 1
        };
        let dropped = digits_in(bits.saturating_sub(kept_bits));
        // Dropping a digit divides by 5 and by 2. The fives cancel, which keeps the product small.
        let digits = match fives.checked_sub(dropped) {
            _ if fives == 0 => {
                significand.checked_mul(2u128.checked_pow(exponent as u32)?)? / 10u128.checked_pow(dropped)?
            }
            Some(left) => significand.checked_mul(5u128.checked_pow(left)?)?.checked_shr(dropped)?,
            None => significand.checked_shr(fives)? / 10u128.checked_pow(dropped - fives)?,
        };
        Some(Self { digits, exponent: exponent.min(0) + dropped as i32 })
    }

    /// Writes `1.500000e+00`.
    fn write_short(&self, text: &mut String) {
        let mut buffer = itoa::Buffer::new();
        let (first, rest) = buffer.format(self.digits as u32).split_at(1);
        let exponent = self.exponent + rest.len() as i32;
        text.extend([first, ".", rest, &"000000"[rest.len()..], if exponent < 0 { "e-" } else { "e+" }]);
        if exponent.abs() < 10 {
            text.push('0');
        }
        text.push_str(buffer.format(exponent.abs()));
    }

    /// Writes `0.123456791` or `1.23456791E-5`, or nothing if the spelling would have no point.
    fn write_long(&self, precision: u32, text: &mut String) -> bool {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.digits);
        let whole = self.exponent + digits.len() as i32;
        if (0..=MAX_PADDING).contains(&self.exponent) && whole <= precision as i32 {
            return false;
        }
        if self.exponent >= 0 || whole - 1 < -MAX_PADDING {
            let (first, rest) = digits.split_at(1);
            text.extend([
                first,
                ".",
                if rest.is_empty() { "0" } else { rest },
                if whole < 1 { "E" } else { "E+" },
            ]);
            text.push_str(buffer.format(whole - 1));
        } else if whole > 0 {
            text.extend([&digits[..whole as usize], ".", &digits[whole as usize..]]);
        } else {
            text.extend(["0.", &"000"[..-whole as usize], digits]);
        }
        true
    }
}

impl FloatKind {
    /// Appends the literal for a bit pattern. Returns whether it is decimal, so that it reads as a float.
    pub(crate) fn write_literal(self, bits: u128, text: &mut String) -> bool {
        let start = text.len();
        if let (is_negative, Magnitude::Finite { significand, exponent }) = self.decode(bits) {
            if is_negative {
                text.push('-');
            }
            let digits_start = text.len();
            Decimal::new(significand, exponent, SHORT_DIGITS).write_short(text);
            if self.parse_decimal(is_negative, &text[digits_start..]) == Some(bits) {
                return true;
            }
            text.truncate(digits_start);
            let precision = 2 + digits_in(self.precision().into());
            if Decimal::new(significand, exponent, precision).write_long(precision, text) {
                return true;
            }
        }
        text.truncate(start);
        let _ = write!(text, "0x{bits:X}");
        false
    }
}
