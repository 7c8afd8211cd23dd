//! The patterns of `scf.for` and `scf.parallel`, which mostly follow from how often a loop runs.

use irdl_ir::prelude::*;

use crate::arith::{AddIOp, Overflow};
use crate::control_flow::rewrite::{
    can_forward_inits, can_inline_loop, has_only_terminator, inline_body, is_defined_inside,
    replace_with_body, trip_count,
};
use crate::mixed::Mixed;
use crate::scf::{ForOp, ParallelOp};
use crate::support::retained;

/// How often one dimension of a loop runs, if that is known.
pub(super) fn known_trip_count(ir: &Ir, [lower, upper, step]: [Mixed; 3], is_unsigned: bool) -> Option<i128> {
    if lower == upper {
        return Some(0);
    }
    let number = |bound: Mixed| match (bound, bound.constant(ir)?) {
        (Mixed::Dynamic(value), negative @ ..0) if is_unsigned => {
            let width = value.ty(ir).cast::<IntegerType>(ir).map_or(64, |ty| ty.width(ir));
            (width <= 64).then(|| i128::from(negative) + (1 << width))
        }
        (_, number) => Some(number.into()),
    };
    if let Some((lower, upper)) = number(lower).zip(number(upper)) {
        return if upper <= lower { Some(0) } else { trip_count(lower, upper, number(step)?) };
    }
    // From `%i` to `%i + n` is as far as from 0 to `n`, unless the sum wraps around.
    let Mixed::Dynamic(lower) = lower else { return None };
    let Mixed::Dynamic(upper) = upper else { return None };
    let cannot_wrap = if is_unsigned { Overflow::NUW } else { Overflow::NSW };
    let sum: AddIOp = upper.defined_by(ir)?;
    if sum.lhs(ir) != lower || !sum.overflow_flags(ir).contains(cannot_wrap) {
        return None;
    }
    trip_count(0, number(sum.rhs(ir).into())?, number(step)?)
}

/// Removes a loop that never runs, which gives its initial values; one that runs once, which is its body; and one
/// that only yields values from outside, which gives those.
pub fn inline_trivial_for(op: ForOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let bounds = [op.lower_bound(rewriter), op.upper_bound(rewriter), op.step(rewriter)];
    let count = known_trip_count(rewriter, bounds.map(Mixed::from), op.unsigned_cmp(rewriter))?;
    if !can_forward_inits(*op, rewriter) {
        return None;
    }
    let body = op.body_block(rewriter);
    let mut inits = op.init_args(rewriter);
    match count {
        0 => rewriter.replace_op(op, &inits),
        1 if !can_inline_loop(*op, rewriter) => return None,
        1 => {
            inits.insert(0, op.lower_bound(rewriter));
            replace_with_body(rewriter, *op, body, &inits);
        }
        _ => {
            if !has_only_terminator(body, rewriter) {
                return None;
            }
            let yielded = op.terminator(rewriter).results(rewriter);
            if yielded.iter().any(|&value| is_defined_inside(value, *op, rewriter)) {
                return None;
            }
            rewriter.replace_op(op, &yielded);
        }
    }
    Some(())
}

fn bounds(op: ParallelOp, ir: &Ir) -> [List<Value>; 3] {
    [op.lower_bound(ir), op.upper_bound(ir), op.step(ir)]
}

fn set_bounds(op: ParallelOp, rewriter: &mut Rewriter<'_>, [lower, upper, steps]: [List<Value>; 3]) {
    op.set_lower_bound(rewriter, &lower);
    op.set_upper_bound(rewriter, &upper);
    op.set_step(rewriter, &steps);
}

/// Removes a loop that has an empty dimension, and the dimensions that have one point.
pub fn drop_trivial_parallel_dimensions(op: ParallelOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let lists = bounds(op, rewriter);
    let lower = op.lower_bound(rewriter);
    let count = |dimension: usize| {
        known_trip_count(rewriter, lists.each_ref().map(|list| list[dimension].into()), false)
    };
    let counts: List<_> = (0..lower.len()).map(count).collect();
    if counts.contains(&Some(0)) {
        rewriter.replace_op(op, &op.init_vals(rewriter));
        return Some(());
    }
    let is_single: List<bool> = counts.iter().map(|&count| count == Some(1)).collect();
    if !is_single.contains(&true) || op.has_nested_dependents(rewriter) {
        return None;
    }
    if !is_single.contains(&false) {
        if !can_inline_loop(*op, rewriter) {
            return None;
        }
        inline_parallel(op, rewriter, &lower);
        return Some(());
    }
    for (dimension, variable) in op.induction_variables(rewriter).into_iter().enumerate() {
        if is_single[dimension] {
            rewriter.replace_all_uses(variable, lower[dimension]);
        }
    }
    rewriter.erase_arguments(op.body_block(rewriter), |dimension| is_single[dimension]);
    set_bounds(op, rewriter, lists.map(|list| retained(list, &is_single)));
    Some(())
}

/// Replaces the loop with its one run at `point`, and one use of each reduction.
fn inline_parallel(op: ParallelOp, rewriter: &mut Rewriter<'_>, point: &[Value]) {
    let reduce = op.terminator(rewriter);
    let here = InsertionPoint::Before(*op);
    rewriter.inline_block(op.body_block(rewriter), here, point);
    let pairs = op.init_vals(rewriter).into_iter().zip(reduce.values(rewriter));
    let blocks: List<Block> =
        reduce.reductions(rewriter).iter().filter_map(|region| region.entry(rewriter)).collect();
    let mut results = List::new();
    for ((init, value), block) in pairs.zip(blocks) {
        results.extend(inline_body(rewriter, block, here, &[init, value]));
    }
    rewriter.erase_op(reduce);
    rewriter.replace_op(op, &results);
}

/// A loop that only holds another, whose bounds do not depend on it, takes over that one's dimensions.
pub fn merge_nested_parallel(op: ParallelOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let body = op.body_block(rewriter);
    let exit = *op.terminator(rewriter);
    let inner: ParallelOp = body.first_op(rewriter)?.cast(rewriter)?;
    let can_merge = inner.next_op(rewriter) == Some(exit)
        && op.result_count(rewriter) + inner.result_count(rewriter) == 0
        && inner.operands(rewriter).all(|bound| bound.block(rewriter) != Some(body));
    if !can_merge || op.has_nested_dependents(rewriter) || inner.has_nested_dependents(rewriter) {
        return None;
    }
    let mut lists = bounds(op, rewriter);
    lists.iter_mut().zip(bounds(inner, rewriter)).for_each(|(list, more)| list.extend(more));
    let variables: List<Value> =
        inner.step_uses(rewriter).map(|_| rewriter.add_argument(body, Type::INDEX)).collect();
    replace_with_body(rewriter, *inner, inner.body_block(rewriter), &variables);
    set_bounds(op, rewriter, lists);
    Some(())
}
