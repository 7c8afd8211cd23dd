//! Simplifies an expression by writing it as a sum of terms, each with one coefficient.
//!
//! ```text
//! (d0 + 3) * 2 - d0    is    {d0: 1, one: 6}                    is    d0 + 6
//! d0 mod 4             is    {d0: 1, (d0 floordiv 4): -4}
//! ```
//!
//! Like terms then meet in one entry, and those that cancel vanish. What is not linear, such as a quotient, counts as
//! one more unknown. Each step is an identity of the integers, and the expression stays as it is if a coefficient
//! overflows. The terms come out in MLIR's order, since it shows in the text.

use std::collections::BTreeMap;

use foldhash::HashMap;

use irdl_ir::AffineExprKind::{Add, CeilDiv, Constant, Dim, FloorDiv, Mod, Mul, Symbol};
use irdl_ir::{AffineExpr, Context, List};
use num_integer::gcd;

/// What a coefficient multiplies, in the order in which sums are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Factor {
    Dim(usize),
    Symbol(usize),
    /// A quotient, or a product of unknowns, numbered in the order in which they were met.
    Opaque(usize),
    One,
}

/// The coefficient of each factor. None is zero.
pub(super) type Sum = BTreeMap<Factor, i64>;

/// An equal expression in which like terms are gathered.
pub(super) fn simplify(cx: &Context, expr: AffineExpr) -> AffineExpr {
    if expr.kind(cx).operands().is_none() {
        return expr;
    }
    let mut flattener = Flattener::new(cx, expr);
    let Some(sum) = flattener.flatten(expr) else { return expr };
    let rebuilt = flattener.rebuild(&sum);
    if rebuilt == expr || expr.is_pure_affine(cx) { rebuilt } else { flattener.rebuild_by_position(&sum) }
}

/// The coefficients of an expression that has no division and no product of unknowns.
pub(super) fn linear(cx: &Context, expr: AffineExpr) -> Option<Sum> {
    let mut flattener = Flattener::new(cx, expr);
    let sum = flattener.flatten(expr)?;
    flattener.opaque.is_empty().then_some(sum)
}

fn term(factor: Factor, coefficient: i64) -> Sum {
    if coefficient == 0 { Sum::new() } else { Sum::from([(factor, coefficient)]) }
}

fn add(left: Sum, right: Sum) -> Option<Sum> {
    let (mut sum, smaller) = if left.len() < right.len() { (right, left) } else { (left, right) };
    for (factor, coefficient) in smaller {
        match sum.get(&factor).unwrap_or(&0).checked_add(coefficient)? {
            0 => sum.remove(&factor),
            total => sum.insert(factor, total),
        };
    }
    Some(sum)
}

/// `expr` divided by the symbol `by`, if that leaves no remainder whatever their values.
fn exact_quotient(cx: &Context, expr: AffineExpr, by: AffineExpr) -> Option<AffineExpr> {
    match expr.kind(cx) {
        Symbol(_) if expr == by => Some(AffineExpr::constant(cx, 1)),
        Add(left, right) => Some(exact_quotient(cx, left, by)?.add(cx, exact_quotient(cx, right, by)?)),
        Mul(left, right) => match exact_quotient(cx, left, by) {
            Some(left) => Some(left.mul(cx, right)),
            None => Some(left.mul(cx, exact_quotient(cx, right, by)?)),
        },
        Constant(0) => Some(expr),
        _ => None,
    }
}

/// Its methods fail on an overflow, an undefined division, or too much work.
struct Flattener<'a> {
    cx: &'a Context,
    opaque: Vec<AffineExpr>,
    numbers: HashMap<AffineExpr, usize>,
    /// A remainder repeats its dividend, so nested ones can grow without bound.
    size_limit: usize,
}

impl<'a> Flattener<'a> {
    fn new(cx: &'a Context, expr: AffineExpr) -> Self {
        Self { cx, opaque: Vec::new(), numbers: HashMap::default(), size_limit: 64 + 4 * expr.size(cx) }
    }

    fn flatten(&mut self, expr: AffineExpr) -> Option<Sum> {
        let cx = self.cx;
        let kind = expr.kind(self.cx);
        let (left, right) = match kind {
            Dim(position) => return Some(term(Factor::Dim(position), 1)),
            Symbol(position) => return Some(term(Factor::Symbol(position), 1)),
            Constant(value) => return Some(term(Factor::One, value)),
            Add(left, right) => return add(self.flatten(left)?, self.flatten(right)?),
            Mul(left, right) | FloorDiv(left, right) | CeilDiv(left, right) | Mod(left, right) => {
                (left, right)
            }
        };
        if !matches!(kind, Mul(..))
            && right.as_symbol(cx).is_some()
            && let Some(quotient) = exact_quotient(cx, left, right)
        {
            return if matches!(kind, Mod(..)) { Some(Sum::new()) } else { self.flatten(quotient) };
        }
        let operation = match kind {
            Mul(..) => AffineExpr::mul,
            FloorDiv(..) => AffineExpr::floor_div,
            CeilDiv(..) => AffineExpr::ceil_div,
            _ => AffineExpr::modulo,
        };
        let left = self.flatten(left)?;
        let Some(constant) = right.as_constant(cx) else {
            let right = self.flatten(right)?;
            if matches!(kind, Mod(..)) && self.is_rounded_down(&left, self.rebuild(&right)) {
                return Some(Sum::new());
            }
            return self.opaque_term(operation(self.rebuild(&left), cx, self.rebuild(&right)));
        };
        match kind {
            Mul(..) => scale(left, constant),
            Mod(..) => {
                let quotient = self.divide(left.clone(), constant, AffineExpr::floor_div)?;
                add(left, scale(quotient, -constant)?)
            }
            _ => self.divide(left, constant, operation),
        }
    }

    /// Whether `sum` is `x - x mod divisor` for some `x`, which is a multiple of the divisor.
    fn is_rounded_down(&self, sum: &Sum, divisor: AffineExpr) -> bool {
        let is_remainder_of_rest = |factor: Factor| {
            let Mod(dividend, by) = self.expr_of(factor).kind(self.cx) else { return false };
            by == divisor && self.rebuild(sum.iter().filter(|&(&other, _)| other != factor)) == dividend
        };
        let remainder = sum.iter().rfind(|&(factor, _)| matches!(factor, Factor::Opaque(_)));
        remainder.is_some_and(|(&factor, &coefficient)| coefficient == -1 && is_remainder_of_rest(factor))
    }

    fn divide(
        &mut self,
        mut dividend: Sum,
        divisor: i64,
        operation: fn(AffineExpr, &Context, AffineExpr) -> AffineExpr,
    ) -> Option<Sum> {
        let positive = u64::try_from(divisor).ok().filter(|&divisor| divisor > 0)?;
        let common = dividend.values().map(|it| it.unsigned_abs()).fold(positive, gcd) as i64;
        dividend.values_mut().for_each(|coefficient| *coefficient /= common);
        match divisor / common {
            1 => Some(dividend),
            rest => self.opaque_term(operation(
                self.rebuild(&dividend),
                self.cx,
                AffineExpr::constant(self.cx, rest),
            )),
        }
    }

    fn opaque_term(&mut self, expr: AffineExpr) -> Option<Sum> {
        if let Some(value) = expr.as_constant(self.cx) {
            return Some(term(Factor::One, value));
        }
        let number = *self.numbers.entry(expr).or_insert_with(|| {
            self.opaque.push(expr);
            self.opaque.len() - 1
        });
        (expr.size(self.cx) <= self.size_limit).then(|| term(Factor::Opaque(number), 1))
    }

    fn expr_of(&self, factor: Factor) -> AffineExpr {
        match factor {
            Factor::Dim(position) => AffineExpr::dim(self.cx, position),
            Factor::Symbol(position) => AffineExpr::symbol(self.cx, position),
            Factor::Opaque(number) => self.opaque[number],
            Factor::One => AffineExpr::constant(self.cx, 1),
        }
    }

    fn rebuild<'s>(&self, terms: impl IntoIterator<Item = (&'s Factor, &'s i64)>) -> AffineExpr {
        let cx = self.cx;
        terms.into_iter().fold(AffineExpr::constant(cx, 0), |sum, (&factor, &coefficient)| {
            sum.add(cx, self.expr_of(factor).mul(cx, AffineExpr::constant(cx, coefficient)))
        })
    }

    /// An expression with products of unknowns has its terms by the position of their first leaf.
    fn rebuild_by_position(&self, sum: &Sum) -> AffineExpr {
        let cx = self.cx;
        let rank = |factor: Factor| match self.expr_of(factor).kind(cx) {
            Dim(position) => (position, 0, 0),
            Symbol(position) => (position, 3, 0),
            kind => match kind.operands().map(|(left, right)| (left.kind(cx), right.kind(cx))) {
                Some((Dim(position), Constant(_))) => (position, 1, 0),
                Some((Dim(position), Dim(other) | Symbol(other))) => (position, 2, other),
                Some((Symbol(position), Symbol(_) | Constant(_))) => (position, 4, 0),
                _ => (usize::MAX, 0, 0),
            },
        };
        let mut terms: List<_> = sum.iter().collect();
        terms.sort_by_key(|&(&factor, _)| rank(factor));
        self.rebuild(terms)
    }
}

fn scale(sum: Sum, by: i64) -> Option<Sum> {
    if by == 0 {
        return Some(Sum::new());
    }
    sum.into_iter().map(|(factor, coefficient)| Some((factor, coefficient.checked_mul(by)?))).collect()
}
