//! Simplifies expressions by the constant bounds and steps of the `affine.for` loops that they depend on.
//!
//! ```text
//! affine.for %i = 0 to 64 step 8 {     // from 0 to 56, and a multiple of 8
//!   affine.for %j = 0 to 8 {           // from 0 to 7
//!     ... (%i + %j) mod 8              // is %j
//! ```
//!
//! Each subexpression gets a [`Range`], from the leaves up: bounds on its values, and a number that divides them all. A
//! range may be wider than the truth but never simplifier, and a bound that overflows is dropped. So a division or a
//! remainder that comes out the same for the whole range does so at run time.

use irdl_ir::AffineExprKind::{Add, CeilDiv, Constant, Dim, FloorDiv, Mod, Mul, Symbol};
use irdl_ir::prelude::*;
use num_integer::gcd;

use super::{Application, ForOp};

/// What is known of every value of an expression.
#[derive(Clone, Copy)]
struct Range {
    least: Option<i64>,
    greatest: Option<i64>,
    /// A number that divides each value.
    divisor: u64,
}

impl Range {
    const UNKNOWN: Self = Self { least: None, greatest: None, divisor: 1 };

    fn exactly(value: i64) -> Self {
        Self { least: Some(value), greatest: Some(value), divisor: value.unsigned_abs() }
    }

    fn of_value(value: Value, ir: &Ir) -> Option<Self> {
        let owner =
            value.owner(ir)?.cast::<ForOp>(ir).filter(|owner| owner.induction_variable(ir) == value)?;
        let starts = owner.lower_bound_map(ir);
        let step = owner.step(ir);
        if step <= 0 {
            return None;
        }
        let least = starts.as_constant(ir);
        let end = owner.upper_bound_map(ir).as_constant(ir);
        let last = end.and_then(|end| end.checked_sub(1));
        let greatest = match least.zip(last) {
            Some((least, last)) if last < least => return None,
            Some((least, last)) => Some(last - last.checked_sub(least)? % step),
            None => last,
        };
        let divisors = starts.results(ir).iter().map(|start| start.largest_known_divisor(ir));
        Some(Self { least, greatest, divisor: divisors.fold(step.unsigned_abs(), gcd) })
    }

    fn as_constant(self) -> Option<i64> {
        if self.least == self.greatest { self.least } else { None }
    }

    /// Whether all values are at least 0, and below `end`.
    fn is_below(self, end: u64) -> bool {
        self.least >= Some(0) && self.greatest.is_some_and(|greatest| greatest.unsigned_abs() < end)
    }

    fn mapped(self, function: impl Fn(i64) -> Option<i64>) -> Self {
        Self {
            least: self.least.and_then(&function),
            greatest: self.greatest.and_then(&function),
            divisor: 1,
        }
    }

    fn plus(self, other: Self) -> Self {
        let sum = |left: Option<i64>, right: Option<i64>| left?.checked_add(right?);
        let divisor = gcd(self.divisor, other.divisor);
        Self { least: sum(self.least, other.least), greatest: sum(self.greatest, other.greatest), divisor }
    }

    fn times(self, factor: i64) -> Self {
        let Self { least, greatest, .. } = self.mapped(|value| value.checked_mul(factor));
        let (least, greatest) = if factor < 0 { (greatest, least) } else { (least, greatest) };
        Self { least, greatest, divisor: self.divisor.checked_mul(factor.unsigned_abs()).unwrap_or(1) }
    }
}

/// An expression with the range of its values.
type Ranged = (AffineExpr, Range);

struct RangeSimplifier<'a> {
    ir: &'a Ir,
    application: &'a Application,
}

impl RangeSimplifier<'_> {
    fn constant(&self, value: i64) -> Ranged {
        (AffineExpr::constant(self.ir, value), Range::exactly(value))
    }

    fn narrow(&self, expr: AffineExpr) -> Ranged {
        let ir = self.ir;
        let kind = expr.kind(self.ir);
        let leaf = |value| (expr, Range::of_value(value, ir).unwrap_or(Range::UNKNOWN));
        match kind {
            Constant(value) => self.constant(value),
            Dim(position) => leaf(self.application.dims(ir)[position]),
            Symbol(position) => leaf(self.application.symbols(ir)[position]),
            Add(left, right) => self.sum(self.narrow(left), self.narrow(right)),
            Mul(left, right) => {
                let (left, range) = self.narrow(left);
                let (right, _) = self.narrow(right);
                (
                    left.mul(ir, right),
                    right.as_constant(ir).map_or(Range::UNKNOWN, |factor| range.times(factor)),
                )
            }
            FloorDiv(left, right) | CeilDiv(left, right) | Mod(left, right) => match right.as_constant(ir) {
                Some(by @ 1..) => self.divide(kind, left, by),
                _ => (expr, Range::UNKNOWN),
            },
        }
    }

    fn sum(&self, left: Ranged, right: Ranged) -> Ranged {
        (left.0.add(self.ir, right.0), left.1.plus(right.1))
    }

    /// The dividend, without a term that cannot change the outcome of dividing it by `by`.
    fn dividend(&self, kind: AffineExprKind, dividend: AffineExpr, by: u64) -> Ranged {
        let Add(left, right) = dividend.kind(self.ir) else { return self.narrow(dividend) };
        let left = self.narrow(left);
        let right = self.narrow(right);
        for (coarse, fine) in [(left, right), (right, left)] {
            // One term moves in steps, and the other is too small to reach the next step.
            let step = coarse.1.divisor;
            if !fine.1.is_below(step) {
                continue;
            }
            match kind {
                FloorDiv(..) if by.is_multiple_of(step) => return coarse,
                Mod(..) if step.is_multiple_of(by) => return fine,
                _ => {}
            }
        }
        self.sum(left, right)
    }

    fn divide(&self, kind: AffineExprKind, dividend: AffineExpr, by: i64) -> Ranged {
        let ir = self.ir;
        let divisor = AffineExpr::constant(self.ir, by);
        let (dividend, range) = self.dividend(kind, dividend, by.unsigned_abs());
        let (expr, range) = match kind {
            Mod(..) if range.is_below(by.unsigned_abs()) => return (dividend, range),
            Mod(..) if range.divisor.is_multiple_of(by.unsigned_abs()) => return self.constant(0),
            Mod(..) => {
                (dividend.modulo(ir, divisor), Range { least: Some(0), greatest: Some(by - 1), divisor: 1 })
            }
            FloorDiv(..) => {
                (dividend.floor_div(ir, divisor), range.mapped(|value| Some(value.div_euclid(by))))
            }
            _ => (
                dividend.ceil_div(ir, divisor),
                range.mapped(|value| Some(value.checked_add(by - 1)?.div_euclid(by))),
            ),
        };
        range.as_constant().map_or((expr, range), |value| self.constant(value))
    }
}

impl Application {
    fn ranged_results(&self, ir: &Ir) -> List<Ranged> {
        let simplifier = RangeSimplifier { ir, application: self };
        self.map.results(ir).iter().map(|&result| simplifier.narrow(result)).collect()
    }

    /// Without the divisions and remainders whose outcome the loops around it decide.
    pub(super) fn narrowed(self, ir: &Ir) -> Self {
        let results = self.ranged_results(ir);
        self.with_results(ir, results.into_iter().map(|(result, _)| result))
    }

    /// Without the results that can never be the only greatest one or, unless `is_max`, the only least one.
    pub(super) fn without_dominated(self, ir: &Ir, is_max: bool) -> Self {
        let results = self.ranged_results(ir);
        let oriented = |range: Range| if is_max { range } else { range.times(-1) };
        let strength = |range: Range| (range.least, range.greatest.is_none(), range.greatest);
        let best = (0..results.len()).max_by_key(|&position| strength(oriented(results[position].1)));
        let floor = best.and_then(|best| oriented(results[best].1).least);
        let is_dominated = |range| oriented(range).greatest.is_some_and(|greatest| Some(greatest) <= floor);
        let kept = results
            .iter()
            .enumerate()
            .filter(|&(position, result)| Some(position) == best || !is_dominated(result.1));
        let constant = |value| AffineExpr::constant(ir, value);
        self.with_results(ir, kept.map(|(_, &(result, range))| range.as_constant().map_or(result, constant)))
    }
}
