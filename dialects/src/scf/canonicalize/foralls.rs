//! The patterns of `scf.forall`.

use irdl_ir::prelude::*;

use super::counted::known_trip_count;
use crate::control_flow::rewrite::{can_forward_inits, can_inline_loop, remove_results, replace_uses_with};
use crate::mixed::{Mixed, ToValue};
use crate::scf::ForallOp;
use crate::support::retained;

fn bounds(op: ForallOp, ir: &Ir) -> [List<Mixed>; 3] {
    [op.lower_bounds(ir), op.upper_bounds(ir), op.steps(ir)]
}

fn set_bounds(op: ForallOp, rewriter: &mut Rewriter<'_>, [lower, upper, steps]: [List<Mixed>; 3]) {
    op.set_lower_bounds(rewriter, &lower);
    op.set_upper_bounds(rewriter, &upper);
    op.set_steps(rewriter, &steps);
}

/// The position among the outputs of the tensor that `update` goes to.
fn output_of(update: AnyParallelCombining, rank: usize, ir: &Ir) -> usize {
    update.updated_destination(ir).value(ir).index(ir) - rank
}

/// Constant bounds and steps are written in the op.
pub fn fold_constant_bounds(op: ForallOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let lists = bounds(op, rewriter);
    let folded = lists.each_ref().map(|list| Mixed::with_constants(rewriter, list, |_| true));
    if folded == lists {
        return None;
    }
    set_bounds(op, rewriter, folded);
    Some(())
}

/// A shared tensor that is never updated, or whose result is unused, is just its output.
pub fn remove_idle_outputs(op: ForallOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let rank = op.rank(rewriter);
    let results = op.results(rewriter);
    let outputs = op.outputs(rewriter);
    let updates: List<_> = op
        .terminator(rewriter)
        .updates(rewriter)
        .map(|update| (update, output_of(update, rank, rewriter)))
        .collect();
    let mut is_removed = vec![true; results.len()];
    for &(_, output) in &updates {
        is_removed[output] = !results[output].is_used(rewriter);
    }
    if !is_removed.contains(&true) || !can_forward_inits(*op, rewriter) {
        return None;
    }

    for (update, output) in updates {
        if is_removed[output] {
            rewriter.erase_op(*update);
        }
    }
    for (position, shared) in op.shared_arguments(rewriter).into_iter().enumerate() {
        if is_removed[position] {
            rewriter.replace_all_uses(shared, outputs[position]);
            rewriter.replace_all_uses(results[position], outputs[position]);
        }
    }
    rewriter.erase_arguments(op.body_block(rewriter), |index| index >= rank && is_removed[index - rank]);
    op.set_outputs(rewriter, &retained(outputs, &is_removed));
    remove_results(rewriter, *op, |ir, result| is_removed[result.index(ir)]);
    Some(())
}

/// Removes a loop that has an empty dimension, and the dimensions that have one point. If the dimensions are
/// mapped to processors they stay, and only such a point becomes a constant.
pub fn drop_trivial_dimensions(op: ForallOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let lists = bounds(op, rewriter);
    let lower = op.lower_bounds(rewriter);
    let count =
        |dimension: usize| known_trip_count(rewriter, lists.each_ref().map(|list| list[dimension]), false);
    let counts: List<_> = (0..lower.len()).map(count).collect();
    let is_mapped = op.mapping(rewriter).is_some_and(|mapping| !mapping.is_empty());
    if !is_mapped && counts.contains(&Some(0)) && can_forward_inits(*op, rewriter) {
        rewriter.replace_op(op, &op.outputs(rewriter));
        return Some(());
    }
    let is_single: List<bool> = counts.iter().map(|&count| count == Some(1)).collect();
    let mut changed = false;
    for (dimension, variable) in op.induction_variables(rewriter).into_iter().enumerate() {
        let point = |rewriter: &mut Rewriter<'_>| lower[dimension].to_value(rewriter);
        if is_single[dimension] {
            changed |= replace_uses_with(rewriter, variable, point);
        }
    }
    let has_one_run = !is_single.contains(&false);
    if is_mapped || !(has_one_run || is_single.contains(&true)) {
        return changed.then_some(());
    }
    let can_inline = || can_inline_loop(*op, rewriter) && can_forward_inits(*op, rewriter);
    if op.has_nested_dependents(rewriter) || (has_one_run && !can_inline()) {
        return changed.then_some(());
    }
    rewriter.erase_arguments(op.body_block(rewriter), |index| is_single.get(index) == Some(&true));
    set_bounds(op, rewriter, lists.map(|list| retained(list, &is_single)));
    if has_one_run {
        inline(op, rewriter);
    }
    Some(())
}

/// Replaces a loop that has no dimensions with its one run.
fn inline(op: ForallOp, rewriter: &mut Rewriter<'_>) {
    let terminator = op.terminator(rewriter);
    let mut tensors = op.outputs(rewriter);
    let updates: List<_> =
        terminator.updates(rewriter).map(|update| (update, output_of(update, 0, rewriter))).collect();
    rewriter.inline_block(op.body_block(rewriter), InsertionPoint::Before(*op), &tensors);
    for (update, output) in updates {
        tensors[output] = update.update_alone(rewriter, tensors[output]);
    }
    rewriter.erase_op(terminator);
    rewriter.replace_op(op, &tensors);
}
