//! How often the body of a loop with constant bounds runs.

use irdl_dialects::{affine, scf};
use irdl_ir::prelude::*;

/// A number that the runs of the loop's body do not exceed, if one is known.
pub(super) fn most_iterations(ir: &Ir, op: Op) -> Option<u64> {
    let constant = |value: Value| value.constant_integer(ir);
    let mut product = 1_u64;
    if let Some(for_op) = op.cast::<scf::ForOp>(ir) {
        let lower = constant(for_op.lower_bound(ir))?;
        let upper = constant(for_op.upper_bound(ir))?;
        if for_op.unsigned_cmp(ir) && (lower < 0 || upper < 0) {
            return None;
        }
        product = trip_count(lower, upper, constant(for_op.step(ir))?)?;
    } else if let Some(for_op) = op.cast::<affine::ForOp>(ir) {
        product = affine_trip_count(
            ir,
            for_op.lower_bound_map(ir).results(ir),
            for_op.upper_bound_map(ir).results(ir),
            for_op.step(ir),
        )?;
    } else if let Some(parallel) = op.cast::<affine::ParallelOp>(ir) {
        let lowers = parallel.lower_bounds(ir).by_dimension(ir);
        let uppers = parallel.upper_bounds(ir).by_dimension(ir);
        for ((lower, upper), step) in lowers.into_iter().zip(uppers).zip(parallel.steps(ir)) {
            product = product.checked_mul(affine_trip_count(ir, lower, upper, step)?)?;
        }
    } else if let Some(parallel) = op.cast::<scf::ParallelOp>(ir) {
        let ranges = parallel.lower_bound(ir).into_iter().zip(parallel.upper_bound(ir));
        for ((lower, upper), step) in ranges.zip(parallel.step(ir)) {
            product =
                product.checked_mul(trip_count(constant(lower)?, constant(upper)?, constant(step)?)?)?;
        }
    } else {
        let forall = op.cast::<scf::ForallOp>(ir)?;
        let ranges = forall.lower_bounds(ir).into_iter().zip(forall.upper_bounds(ir));
        for ((lower, upper), step) in ranges.zip(forall.steps(ir)) {
            let count = trip_count(lower.constant(ir)?, upper.constant(ir)?, step.constant(ir)?)?;
            product = product.checked_mul(count)?;
        }
    }
    Some(product)
}

/// An affine loop runs from the greatest of its lower bounds to the least of its upper ones, so any constants among
/// them limit it.
fn affine_trip_count(cx: &Context, lower: &[AffineExpr], upper: &[AffineExpr], step: i64) -> Option<u64> {
    let lower = lower.iter().filter_map(|bound| bound.as_constant(cx)).max()?;
    let upper = upper.iter().filter_map(|bound| bound.as_constant(cx)).min()?;
    trip_count(lower, upper, step)
}

fn trip_count(lower: i64, upper: i64, step: i64) -> Option<u64> {
    if step <= 0 {
        return None;
    }
    let distance = if lower < upper { upper.abs_diff(lower) } else { 0 };
    Some(distance.div_ceil(step.unsigned_abs()))
}
