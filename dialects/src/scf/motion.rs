//! How often the loops run, and which ops may be moved or inlined into.

use irdl_ir::prelude::*;

use super::{ExecuteRegionOp, ForOp, ForallOp, IfOp, ParallelOp, WhileOp};
use crate::cf::BranchOp;
use crate::mixed::Mixed;

/// How often one dimension runs. Its step must be positive, so a range that is not empty runs whatever the step is.
fn runs(ir: &Ir, lower: impl Into<Mixed>, upper: impl Into<Mixed>, step: impl Into<Mixed>) -> TripCount {
    let Some(lower) = lower.into().constant(ir) else { return TripCount::UNKNOWN };
    let Some(upper) = upper.into().constant(ir) else { return TripCount::UNKNOWN };
    match step.into().constant(ir) {
        Some(step) => TripCount::of_range(lower, upper, step),
        None if lower < upper => TripCount::AT_LEAST_ONCE,
        None => TripCount::UNKNOWN,
    }
}

fn grid_runs<T: Into<Mixed>>(ir: &Ir, lowers: List<T>, uppers: List<T>, steps: List<T>) -> TripCount {
    let dimensions = lowers.into_iter().zip(uppers).zip(steps);
    let counts = dimensions.map(|((lower, upper), step)| runs(ir, lower, upper, step));
    counts.fold(TripCount::exactly(1), TripCount::times)
}

impl LoopLike for ForOp {
    fn trip_count(self, ir: &Ir) -> TripCount {
        let lower = self.lower_bound(ir);
        let upper = self.upper_bound(ir);
        let is_negative = |bound: Value| bound.constant_integer(ir).is_some_and(i64::is_negative);
        if self.unsigned_cmp(ir) && (is_negative(lower) || is_negative(upper)) {
            return TripCount::UNKNOWN;
        }
        runs(ir, lower, upper, self.step(ir))
    }
}

impl LoopLike for ParallelOp {
    fn trip_count(self, ir: &Ir) -> TripCount {
        grid_runs(ir, self.lower_bound(ir), self.upper_bound(ir), self.step(ir))
    }
}

impl LoopLike for ForallOp {
    fn trip_count(self, ir: &Ir) -> TripCount {
        grid_runs(ir, self.lower_bounds(ir), self.upper_bounds(ir), self.steps(ir))
    }
}

impl LoopLike for WhileOp {
    fn trip_count(self, _: &Ir) -> TripCount {
        TripCount::AT_LEAST_ONCE
    }
}

/// A step of 1 is sure to meet the upper bound. A larger one may wrap around instead.
impl Speculatable for ForOp {
    fn risk(self, ir: &Ir) -> Risk {
        if self.step(ir).constant_integer(ir) == Some(1) { Risk::None } else { Risk::MayNotEnd }
    }
}

impl Speculatable for IfOp {
    fn risk(self, _: &Ir) -> Risk {
        Risk::None
    }
}

impl HoldsBranches for ExecuteRegionOp {
    fn create_jump(self, rewriter: &mut Rewriter<'_>, destination: Block, arguments: &[Value]) {
        BranchOp::builder(arguments, destination).build(rewriter);
    }
}
