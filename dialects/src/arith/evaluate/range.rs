//! What the operations compute on whole ranges of integers.
//!
//! Most are monotonic in each operand, at least while a divisor keeps its sign, so the exact results are extreme at
//! the corners. Those are computed without wrapping, and then wrapped as a whole:
//!
//! ```text
//! i8: [100, 120] + [10, 20] = [110, 140]    unsigned it fits; signed it wraps, and so may be anything
//! ```
//!
//! A promise such as `nsw` makes the results that would wrap poison, so they are cut off instead. A division by zero
//! and too long a shift are left out in the same way. Where no result is left, the range is the full one.

use std::cmp::Ordering;

use irdl_ir::IntegerRange;

use super::IntegerOperation::{self, *};
use super::Reading::{self, Signed, Unsigned};
use crate::arith::CmpIPredicate;

/// The least and the greatest number.
type Bounds = (i128, i128);

/// One of two operands.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Side {
    Left,
    Right,
}

impl Reading {
    /// The bounds of `range` when it is read this way.
    pub fn bounds(self, range: IntegerRange) -> Bounds {
        if self == Signed { range.signed() } else { range.unsigned() }
    }

    /// The numbers within `bounds` that fit `width` bits when they are read this way.
    pub fn fitting(self, width: u32, bounds: Bounds) -> IntegerRange {
        let full = IntegerRange::full(width);
        let least = bounds.0.max(self.bounds(full).0);
        let most = bounds.1.min(self.bounds(full).1);
        if least <= most { IntegerRange::wrapping(width, least, most) } else { full }
    }

    /// `range` truncated, or extended so that it stands for the same numbers.
    pub fn resize_range(self, range: IntegerRange, width: u32) -> IntegerRange {
        let resized = |reading: Self| wrapped(width, reading.bounds(range));
        if width > range.width() { resized(self) } else { resized(Signed).intersection(resized(Unsigned)) }
    }
}

fn wrapped(width: u32, (least, most): Bounds) -> IntegerRange {
    // An unsigned product saturates, and its low bits are lost.
    if most == i128::MAX { IntegerRange::full(width) } else { IntegerRange::wrapping(width, least, most) }
}

fn at_corners(lhs: Bounds, rhs: Bounds, function: impl Fn(i128, i128) -> i128) -> Bounds {
    let first = function(lhs.0, rhs.0);
    let others = [function(lhs.0, rhs.1), function(lhs.1, rhs.0), function(lhs.1, rhs.1)];
    others.into_iter().fold((first, first), |(least, most), corner| (least.min(corner), most.max(corner)))
}

/// The shift distances that are less than the width, if there are any.
fn distances(range: IntegerRange) -> Option<Bounds> {
    let (least, most) = range.unsigned();
    let longest = i128::from(range.width()) - 1;
    if least <= longest { Some((least, most.min(longest))) } else { None }
}

/// The bits that all values have set, and those in which they may differ.
fn known_bits(range: IntegerRange) -> (i128, i128) {
    let (least, most) = range.unsigned();
    let varying = (1 << (i128::BITS - (least ^ most).leading_zeros())) - 1;
    (least & !varying, varying)
}

impl IntegerOperation {
    /// A range of all results for operands in these ranges.
    pub fn range(self, lhs: IntegerRange, rhs: IntegerRange) -> IntegerRange {
        let width = lhs.width();
        let full = IntegerRange::full(width);
        let wrapping = |reading| self.exact(reading, lhs, rhs).map_or(full, |exact| wrapped(width, exact));
        match self {
            Add | Sub | Mul | Shl => wrapping(Signed).intersection(wrapping(Unsigned)),
            ShrS | MulHighS => wrapping(Signed),
            ShrU | MulHighU => wrapping(Unsigned),
            MaxS | MinS => wrapping(Signed).intersection(lhs.union(rhs)),
            MaxU | MinU => wrapping(Unsigned).intersection(lhs.union(rhs)),
            DivS | CeilDivS | FloorDivS | RemS => self.divided(Signed, lhs, rhs).unwrap_or(full),
            DivU | CeilDivU | RemU => self.divided(Unsigned, lhs, rhs).unwrap_or(full),
            And | Or | XOr => wrapped(width, self.bitwise(lhs, rhs)),
        }
    }

    /// A range of the results that do not wrap around when they are read this way.
    pub fn range_without_wrapping(
        self,
        reading: Reading,
        lhs: IntegerRange,
        rhs: IntegerRange,
    ) -> IntegerRange {
        let exact = self.exact(reading, lhs, rhs);
        exact.map_or(IntegerRange::full(lhs.width()), |exact| reading.fitting(lhs.width(), exact))
    }

    /// Bounds on the results before they wrap.
    fn exact(self, reading: Reading, lhs: IntegerRange, rhs: IntegerRange) -> Option<Bounds> {
        let width = lhs.width();
        let left = reading.bounds(lhs);
        let right = reading.bounds(rhs);
        Some(match self {
            Add => (left.0 + right.0, left.1 + right.1),
            Sub => (left.0 - right.1, left.1 - right.0),
            Mul => at_corners(left, right, i128::saturating_mul),
            MulHighS => at_corners(left, right, |x, y| (x * y) >> width),
            MulHighU => at_corners(left, right, |x, y| ((x as u128 * y as u128) >> width) as i128),
            Shl => at_corners(left, distances(rhs)?, |x, distance| x << distance),
            ShrS | ShrU => at_corners(left, distances(rhs)?, |x, distance| x >> distance),
            MaxS | MaxU => at_corners(left, right, i128::max),
            MinS | MinU => at_corners(left, right, i128::min),
            _ => return None,
        })
    }

    fn divided(self, reading: Reading, lhs: IntegerRange, rhs: IntegerRange) -> Option<IntegerRange> {
        let dividends = reading.bounds(lhs);
        let (least, most) = reading.bounds(rhs);
        let of_one_sign =
            [(least, most.min(-1)), (least.max(1), most)].into_iter().filter(|part| part.0 <= part.1);
        let results = of_one_sign.map(|divisors| match self {
            RemS | RemU => remainders(dividends, divisors),
            CeilDivS | CeilDivU => at_corners(dividends, divisors, num_integer::div_ceil),
            FloorDivS => at_corners(dividends, divisors, num_integer::div_floor),
            _ => at_corners(dividends, divisors, |x, y| x / y),
        });
        results.map(|bounds| reading.fitting(lhs.width(), bounds)).reduce(IntegerRange::union)
    }

    /// Unsigned bounds on the result of a bitwise operation.
    fn bitwise(self, lhs: IntegerRange, rhs: IntegerRange) -> Bounds {
        let (left_set, left_varying) = known_bits(lhs);
        let (right_set, right_varying) = known_bits(rhs);
        let left = lhs.unsigned();
        let right = rhs.unsigned();
        let varying = left_varying | right_varying;
        match self {
            And => {
                let possible = (left_set | left_varying) & (right_set | right_varying);
                (left_set & right_set, possible.min(left.1).min(right.1))
            }
            Or => ((left_set | right_set).max(left.0).max(right.0), left_set | right_set | varying),
            _ => ((left_set ^ right_set) & !varying, (left_set ^ right_set) | varying),
        }
    }

    /// The operand that the result equals, for all operands in these ranges.
    pub fn unchanged_operand(self, lhs: IntegerRange, rhs: IntegerRange) -> Option<Side> {
        let is_left = |lhs: IntegerRange, rhs: IntegerRange| match self {
            RemU => lhs.unsigned().1 < rhs.unsigned().0,
            RemS => -rhs.signed().0 < lhs.signed().0 && lhs.signed().1 < rhs.signed().0,
            MinS => lhs.signed().1 <= rhs.signed().0,
            MinU => lhs.unsigned().1 <= rhs.unsigned().0,
            MaxS => lhs.signed().0 >= rhs.signed().1,
            MaxU => lhs.unsigned().0 >= rhs.unsigned().1,
            And => {
                let (set, varying) = known_bits(lhs);
                (set | varying) & !known_bits(rhs).0 == 0
            }
            _ => false,
        };
        if is_left(lhs, rhs) {
            Some(Side::Left)
        } else if !self.divides() && is_left(rhs, lhs) {
            Some(Side::Right)
        } else {
            None
        }
    }
}

/// A remainder has the sign of its dividend, and is nearer to zero than its divisor.
fn remainders((least, most): Bounds, divisors: Bounds) -> Bounds {
    if divisors.0 == divisors.1 && least / divisors.0 == most / divisors.0 {
        return (least % divisors.0, most % divisors.0);
    }
    let largest = divisors.0.abs().max(divisors.1.abs()) - 1;
    (least.clamp(-largest, 0), most.clamp(0, largest))
}

impl CmpIPredicate {
    /// The range of the outcomes for operands in these ranges.
    pub(crate) fn range(self, lhs: IntegerRange, rhs: IntegerRange) -> IntegerRange {
        let reading =
            if matches!(self, Self::Ult | Self::Ule | Self::Ugt | Self::Uge) { Unsigned } else { Signed };
        let left = reading.bounds(lhs);
        let right = reading.bounds(rhs);
        let orders = [
            (Ordering::Less, left.0 < right.1),
            (Ordering::Equal, lhs.overlaps(rhs)),
            (Ordering::Greater, left.1 > right.0),
        ];
        let possible = orders.into_iter().filter(|&(_, is_possible)| is_possible);
        let outcomes = possible.map(|(order, _)| IntegerRange::exactly(1, self.accepts(order).into()));
        outcomes.reduce(IntegerRange::union).unwrap_or(IntegerRange::full(1))
    }
}
