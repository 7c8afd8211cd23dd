//! Arithmetic on indices and plain loops, which create no ops for what is known.

use irdl_dialects::arith::{self, CmpIPredicate};
use irdl_dialects::mixed::ToValue;
use irdl_dialects::scf::{ForOp, WhileOp};
use irdl_ir::prelude::*;

pub(super) const ZERO: Mixed = Mixed::Static(0);
pub(super) const ONE: Mixed = Mixed::Static(1);

/// Creates the op `$op` on two numbers, unless both are static and `$fold` gives the result.
macro_rules! binary {
    ($rewriter:ident, $op:ident, $left:ident, $right:ident, $fold:expr) => {
        if let (Mixed::Static(left), Mixed::Static(right)) = ($left, $right) {
            Mixed::Static($fold(left, right))
        } else {
            let [left, right] = [$left, $right].map(|number| number.to_value($rewriter));
            arith::$op::builder(left, right).build($rewriter).result($rewriter).into()
        }
    };
}

pub(super) trait Numbers {
    fn sum(&mut self, left: Mixed, right: Mixed) -> Mixed;
    fn difference(&mut self, left: Mixed, right: Mixed) -> Mixed;
    fn product(&mut self, left: Mixed, right: Mixed) -> Mixed;
    /// The dividend must not be negative, and the divisor must be positive.
    fn quotient(&mut self, dividend: Mixed, divisor: Mixed) -> Mixed;
    fn least(&mut self, left: Mixed, right: Mixed) -> Mixed;
    fn greatest(&mut self, left: Mixed, right: Mixed) -> Mixed;
    fn is_less(&mut self, left: Mixed, right: Mixed) -> Value;

    /// `start + count * stride`.
    fn advanced(&mut self, start: Mixed, count: Mixed, stride: Mixed) -> Mixed {
        let distance = self.product(count, stride);
        self.sum(start, distance)
    }

    /// Both numbers must be positive.
    fn ceil_quotient(&mut self, dividend: Mixed, divisor: Mixed) -> Mixed {
        if divisor == ONE {
            return dividend;
        }
        let last = self.difference(dividend, ONE);
        let full = self.quotient(last, divisor);
        self.sum(full, ONE)
    }
}

impl Numbers for Rewriter<'_> {
    fn sum(&mut self, left: Mixed, right: Mixed) -> Mixed {
        match (left, right) {
            (ZERO, other) | (other, ZERO) => other,
            _ => binary!(self, AddIOp, left, right, i64::wrapping_add),
        }
    }

    fn difference(&mut self, left: Mixed, right: Mixed) -> Mixed {
        if right == ZERO { left } else { binary!(self, SubIOp, left, right, i64::wrapping_sub) }
    }

    fn product(&mut self, left: Mixed, right: Mixed) -> Mixed {
        match (left, right) {
            (ZERO, _) | (_, ZERO) => ZERO,
            (ONE, other) | (other, ONE) => other,
            _ => binary!(self, MulIOp, left, right, i64::wrapping_mul),
        }
    }

    fn quotient(&mut self, dividend: Mixed, divisor: Mixed) -> Mixed {
        let fold = |dividend: i64, divisor: i64| dividend / divisor.max(1);
        if divisor == ONE { dividend } else { binary!(self, DivUIOp, dividend, divisor, fold) }
    }

    fn least(&mut self, left: Mixed, right: Mixed) -> Mixed {
        binary!(self, MinSIOp, left, right, i64::min)
    }

    fn greatest(&mut self, left: Mixed, right: Mixed) -> Mixed {
        binary!(self, MaxSIOp, left, right, i64::max)
    }

    fn is_less(&mut self, left: Mixed, right: Mixed) -> Value {
        let [left, right] = [left, right].map(|number| number.to_value(self));
        arith::CmpIOp::builder(CmpIPredicate::Slt, left, right).build(self).result(self)
    }
}

/// Some iterations of a loop.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub start: Mixed,
    pub count: Mixed,
}

impl Range {
    /// The block with this `number`, of `whole` iterations in blocks of `size`.
    pub fn block(rewriter: &mut Rewriter<'_>, number: Mixed, size: Mixed, whole: Mixed) -> Self {
        let start = rewriter.product(number, size);
        if divides(size, whole) {
            return Self { start, count: size };
        }
        let rest = rewriter.difference(whole, start);
        Self { start, count: rewriter.least(rest, size) }
    }
}

/// Whether blocks of `size` are sure to make up `whole`.
pub(super) fn divides(size: Mixed, whole: Mixed) -> bool {
    match (size, whole) {
        (Mixed::Static(size), Mixed::Static(whole)) => whole.checked_rem(size) == Some(0),
        _ => size == ONE,
    }
}

/// Runs `body` for each number below `count`.
pub(super) fn for_each(
    rewriter: &mut Rewriter<'_>,
    count: Mixed,
    body: impl FnOnce(&mut Rewriter<'_>, Mixed),
) {
    if count == ONE {
        body(rewriter, ZERO);
    } else if count != ZERO {
        let [start, end, step] = [ZERO, count, ONE].map(|number| number.to_value(rewriter));
        ForOp::create(rewriter, start, end, step, &[], |rewriter, index, _| {
            body(rewriter, index.into());
            List::new()
        });
    }
}

/// As [`for_each`] for a positive `count`. `body` also gets the carried values, and returns the next ones.
///
/// The test comes at the end, so an iteration takes one branch where an `scf.for` takes two.
pub(super) fn repeat_at_least_once(
    rewriter: &mut Rewriter<'_>,
    count: Mixed,
    inits: &[Value],
    body: impl FnOnce(&mut Rewriter<'_>, Mixed, &[Value]) -> List<Value>,
) -> List<Value> {
    if count == ONE {
        return body(rewriter, ZERO, inits);
    }
    let mut first = List::from(inits);
    first.push(ZERO.to_value(rewriter));
    let types: List<Type> = first.iter().map(|value| value.ty(rewriter)).collect();
    let iteration = |rewriter: &mut Rewriter<'_>, carried: &[Value]| {
        let index = carried[inits.len()].into();
        let mut next = body(rewriter, index, &carried[..inits.len()]);
        let next_index = rewriter.sum(index, ONE);
        next.push(next_index.to_value(rewriter));
        (rewriter.is_less(next_index, count), next)
    };
    let mut results =
        WhileOp::create(rewriter, &first, &types, iteration, |_, same| same.into()).results(rewriter);
    results.pop();
    results
}
