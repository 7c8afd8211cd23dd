//! How often the loops run, and which ops can fail: those that divide by a value.

use irdl_ir::prelude::*;

use super::{ApplyOp, DelinearizeIndexOp, ExtremumOp, ForOp, IfOp, ParallelOp};

/// A loop runs from the greatest of its lower bounds to the least of its upper ones, so any constants among them limit
/// it. Other bounds may cut it short.
fn runs(cx: &Context, lowers: &[AffineExpr], uppers: &[AffineExpr], step: i64) -> TripCount {
    let constant = |bound: &AffineExpr| bound.as_constant(cx);
    let Some(lower) = lowers.iter().filter_map(constant).max() else { return TripCount::UNKNOWN };
    let Some(upper) = uppers.iter().filter_map(constant).min() else { return TripCount::UNKNOWN };
    let count = TripCount::of_range(lower, upper, step);
    let is_exact = lowers.iter().chain(uppers).all(|bound| constant(bound).is_some());
    if is_exact { count } else { TripCount { least: 0, ..count } }
}

impl LoopLike for ForOp {
    fn trip_count(self, ir: &Ir) -> TripCount {
        runs(ir, self.lower_bound_map(ir).results(ir), self.upper_bound_map(ir).results(ir), self.step(ir))
    }
}

impl LoopLike for ParallelOp {
    fn trip_count(self, ir: &Ir) -> TripCount {
        let lowers = self.lower_bounds(ir).by_dimension(ir);
        let uppers = self.upper_bounds(ir).by_dimension(ir);
        let dimensions = lowers.into_iter().zip(uppers).zip(self.steps(ir));
        let counts = dimensions.map(|((lowers, uppers), step)| runs(ir, lowers, uppers, step));
        counts.fold(TripCount::exactly(1), TripCount::times)
    }
}

/// Expressions can fail unless all their divisors are positive constants.
fn risk_of(cx: &Context, expressions: &[AffineExpr]) -> Risk {
    let mut pending = List::from(expressions);
    while let Some(expression) = pending.pop() {
        let kind = expression.kind(cx);
        if let AffineExprKind::FloorDiv(_, divisor)
        | AffineExprKind::CeilDiv(_, divisor)
        | AffineExprKind::Mod(_, divisor) = kind
            && !divisor.as_constant(cx).is_some_and(i64::is_positive)
        {
            return Risk::MayFail;
        }
        if let Some((left, right)) = kind.operands() {
            pending.extend([left, right]);
        }
    }
    Risk::None
}

/// A step of 1 is sure to meet the upper bound. A larger one may wrap around instead.
fn risk_of_loop(cx: &Context, lower: AffineMap, upper: AffineMap, steps: &[i64]) -> Risk {
    if steps.iter().any(|&step| step != 1) {
        return Risk::MayNotEnd;
    }
    risk_of(cx, lower.results(cx)).max(risk_of(cx, upper.results(cx)))
}

impl Speculatable for ForOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_loop(ir, self.lower_bound_map(ir), self.upper_bound_map(ir), &[self.step(ir)])
    }
}

impl Speculatable for ParallelOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_loop(ir, self.lower_bounds_map(ir), self.upper_bounds_map(ir), &self.steps(ir))
    }
}

impl Speculatable for IfOp {
    fn risk(self, ir: &Ir) -> Risk {
        let constraints = self.condition(ir).constraints(ir);
        risk_of(ir, &constraints.iter().map(|constraint| constraint.expr).collect::<List<_>>())
    }
}

impl Speculatable for ApplyOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of(ir, self.map(ir).results(ir))
    }
}

impl Speculatable for ExtremumOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of(ir, self.map(ir).results(ir))
    }
}

impl Speculatable for DelinearizeIndexOp {
    fn risk(self, ir: &Ir) -> Risk {
        Risk::fails_unless(self.basis(ir).iter().all(|size| size.constant(ir).is_some_and(i64::is_positive)))
    }
}
