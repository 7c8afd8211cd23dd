//! Builds affine expressions, with the local simplifications that MLIR makes, since they show in the text.
//!
//! ```text
//! 2 + d0 + 3                 becomes  d0 + 5
//! (d0 * 8 + d1) floordiv 4   becomes  d0 * 2 + d1 floordiv 4
//! d0 - (d0 floordiv 4) * 4   becomes  d0 mod 4
//! ```
//!
//! Every expression is built here from parts that were, so the parts are simplified already, and a rule need only look
//! at their top. Sums and products keep constants last, and symbols after dimensions, so that the rules know where to
//! look. This is no normal form: equal expressions may still differ in shape.
//!
//! Each rule is an identity of the integers, so it keeps the value wherever the expression is defined: where no divisor
//! is 0 and each modulus is positive. A rule whose constants would overflow is not applied.

use crate::context::AffineExprKind::{Add, CeilDiv, Constant, Dim, FloorDiv, Mod, Mul, Symbol};
use crate::context::{AffineExpr, Context};

pub(super) fn floor_div(left: i64, right: i64) -> Option<i64> {
    let quotient = left.checked_div(right)?;
    Some(quotient - i64::from(left % right != 0 && (left < 0) != (right < 0)))
}

pub(super) fn ceil_div(left: i64, right: i64) -> Option<i64> {
    let quotient = left.checked_div(right)?;
    Some(quotient + i64::from(left % right != 0 && (left < 0) == (right < 0)))
}

pub(super) fn modulo(left: i64, right: i64) -> Option<i64> {
    (right > 0).then(|| left.rem_euclid(right))
}

impl AffineExpr {
    /// `self + right`.
    pub fn add(self, cx: &Context, right: Self) -> Self {
        self.simplified_sum(cx, right).unwrap_or_else(|| {
            let (left, right) = self.in_leaf_order(cx, right);
            Self::intern(cx, Add(left, right))
        })
    }

    /// `self - right`.
    pub fn sub(self, cx: &Context, right: Self) -> Self {
        self.add(cx, right.neg(cx))
    }

    /// `-self`.
    pub fn neg(self, cx: &Context) -> Self {
        self.times(cx, -1)
    }

    /// `self * right`.
    pub fn mul(self, cx: &Context, right: Self) -> Self {
        self.simplified_product(cx, right).unwrap_or_else(|| {
            let (left, right) = self.in_leaf_order(cx, right);
            Self::intern(cx, Mul(left, right))
        })
    }

    /// `self floordiv right`.
    pub fn floor_div(self, cx: &Context, right: Self) -> Self {
        if let Some(divisor) = right.as_constant(cx).filter(|&divisor| divisor != 0) {
            if let Some(quotient) = self.simplified_quotient(cx, divisor, floor_div) {
                return quotient;
            }
            // (k * q + b) floordiv q = k + b floordiv q, since rounding leaves the whole number k alone.
            if let Add(first, second) = self.kind(cx)
                && (first.is_multiple_of(cx, divisor) || second.is_multiple_of(cx, divisor))
            {
                return first.floor_div(cx, right).add(cx, second.floor_div(cx, right));
            }
        }
        Self::intern(cx, FloorDiv(self, right))
    }

    /// `self ceildiv right`.
    pub fn ceil_div(self, cx: &Context, right: Self) -> Self {
        let quotient =
            right.as_constant(cx).and_then(|divisor| self.simplified_quotient(cx, divisor, ceil_div));
        quotient.unwrap_or_else(|| Self::intern(cx, CeilDiv(self, right)))
    }

    /// `self mod right`.
    pub fn modulo(self, cx: &Context, right: Self) -> Self {
        let Some(modulus) = right.as_constant(cx).filter(|&modulus| modulus > 0) else {
            return Self::intern(cx, Mod(self, right));
        };
        match self.kind(cx) {
            Constant(value) => Self::constant(cx, value.rem_euclid(modulus)),
            _ if self.is_multiple_of(cx, modulus) => Self::constant(cx, 0),
            // A multiple of the modulus adds nothing to the remainder.
            Add(first, second) if first.is_multiple_of(cx, modulus) => second.modulo(cx, right),
            Add(first, second) if second.is_multiple_of(cx, modulus) => first.modulo(cx, right),
            // (e mod 8) mod 4 = e mod 4, since the inner `mod` takes away only multiples of 4.
            Mod(inner, by) if by.as_constant(cx).is_some_and(|by| by > 0 && by % modulus == 0) => {
                inner.modulo(cx, right)
            }
            _ => Self::intern(cx, Mod(self, right)),
        }
    }

    /// Whether every value is known to be a multiple of `factor`.
    pub fn is_multiple_of(self, cx: &Context, factor: i64) -> bool {
        self.largest_known_divisor(cx).is_multiple_of(factor.unsigned_abs())
    }

    fn times(self, cx: &Context, factor: i64) -> Self {
        self.mul(cx, Self::constant(cx, factor))
    }

    /// Two lone dimensions or symbols in the order of their positions.
    fn in_leaf_order(self, cx: &Context, right: Self) -> (Self, Self) {
        match (self.kind(cx), right.kind(cx)) {
            (Dim(first), Dim(second)) | (Symbol(first), Symbol(second)) if second < first => (right, self),
            _ => (self, right),
        }
    }

    /// The parts of `term * constant`.
    pub(crate) fn as_scaled(self, cx: &Context) -> Option<(Self, i64)> {
        let Mul(term, factor) = self.kind(cx) else { return None };
        Some((term, factor.as_constant(cx)?))
    }

    fn simplified_sum(self, cx: &Context, right: Self) -> Option<Self> {
        match (self.as_constant(cx), right.as_constant(cx)) {
            (Some(left), Some(right)) => return Some(Self::constant(cx, left.checked_add(right)?)),
            (Some(_), None) => return Some(right.add(cx, self)),
            (None, Some(0)) => return Some(self),
            _ if self.is_symbolic(cx) && !right.is_symbolic(cx) => return Some(right.add(cx, self)),
            _ => {}
        }
        // e * a + e * b = e * (a + b)
        let (left_term, left_factor) = self.as_scaled(cx).unwrap_or((self, 1));
        let (right_term, right_factor) = right.as_scaled(cx).unwrap_or((right, 1));
        if left_term == right_term {
            return Some(left_term.times(cx, left_factor.checked_add(right_factor)?));
        }
        // Constants gather at the end of a sum.
        if let Add(rest, last) = self.kind(cx)
            && let Some(constant) = last.as_constant(cx)
        {
            return match right.as_constant(cx) {
                Some(right) => Some(rest.add(cx, Self::constant(cx, constant.checked_add(right)?))),
                // Constants that could not be added would trade places for ever.
                None if rest.as_constant(cx).is_some() => None,
                None => Some(rest.add(cx, right).add(cx, last)),
            };
        }
        self.as_remainder(cx, right)
    }

    /// Recognizes `e - (e floordiv q) * q` in `self + right`.
    fn as_remainder(self, cx: &Context, right: Self) -> Option<Self> {
        let Mul(term, factor) = right.kind(cx) else { return None };
        match term.kind(cx) {
            // The divisor is no constant, so the -1 has stayed a factor of its own.
            Mul(quotient, divisor) if factor.as_constant(cx) == Some(-1) => {
                (quotient.kind(cx) == FloorDiv(self, divisor)).then(|| self.modulo(cx, divisor))
            }
            FloorDiv(dividend, divisor) => {
                let cancels =
                    divisor.as_constant(cx).is_some_and(|by| by > 0 && factor.as_constant(cx) == Some(-by));
                if cancels && dividend == self {
                    return Some(self.modulo(cx, divisor));
                }
                // `e` may be only the last term of a longer sum.
                let Add(rest, last) = self.kind(cx) else { return None };
                Some(rest.add(cx, last.simplified_sum(cx, right)?))
            }
            _ => None,
        }
    }

    fn simplified_product(self, cx: &Context, right: Self) -> Option<Self> {
        match (self.as_constant(cx), right.as_constant(cx)) {
            (Some(left), Some(right)) => Some(Self::constant(cx, left.checked_mul(right)?)),
            (Some(_), None) => Some(right.mul(cx, self)),
            (None, Some(0)) => Some(right),
            (None, Some(1)) => Some(self),
            (None, Some(right)) => {
                let (term, factor) = self.as_scaled(cx)?;
                Some(term.times(cx, factor.checked_mul(right)?))
            }
            (None, None) if right.is_symbolic(cx) => {
                // (e * c) * s = (e * s) * c. Two constants that could not be multiplied would trade places for ever.
                let (term, factor) = self.as_scaled(cx)?;
                if term.as_constant(cx).is_some() {
                    return None;
                }
                Some(term.mul(cx, right).times(cx, factor))
            }
            (None, None) => self.is_symbolic(cx).then(|| right.mul(cx, self)),
        }
    }

    /// The quotient if it needs no division at run time: that of a constant, or one that leaves no remainder.
    fn simplified_quotient(
        self,
        cx: &Context,
        divisor: i64,
        divide: fn(i64, i64) -> Option<i64>,
    ) -> Option<Self> {
        if let Some(dividend) = self.as_constant(cx) {
            return Some(Self::constant(cx, divide(dividend, divisor)?));
        }
        if divisor == 1 {
            return Some(self);
        }
        let (term, factor) = self.as_scaled(cx)?;
        if factor.checked_rem(divisor)? != 0 {
            return None;
        }
        Some(term.times(cx, factor / divisor))
    }
}
