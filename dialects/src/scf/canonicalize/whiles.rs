//! The patterns of `scf.while`.

use foldhash::{HashMap, HashSet};
use irdl_ir::prelude::*;

use crate::arith::{CmpIOp, ConstantOp};
use crate::control_flow::rewrite::{has_only_terminator, replace_uses_with};
use crate::scf::{IfOp, WhileOp};
use crate::support::types_of;

/// Each value that `before` passes on, with the argument of `after` that it becomes.
fn passed(op: WhileOp, ir: &Ir) -> List<(Value, Value)> {
    op.condition_op(ir).args(ir).into_iter().zip(op.after_block(ir).arguments(ir)).collect()
}

/// `after` runs only if the condition is true, so an argument that is a copy of the condition is `true`.
pub fn propagate_condition(op: WhileOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let condition = op.condition_op(rewriter).condition(rewriter);
    let mut changed = false;
    for (value, copy) in passed(op, rewriter) {
        if value == condition {
            changed |= replace_uses_with(rewriter, copy, |rewriter| ConstantOp::boolean(rewriter, true));
        }
    }
    changed.then_some(())
}

/// In `after`, the comparison that is the condition is true, and its opposite is false.
pub fn fold_repeated_comparison(op: WhileOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let condition: CmpIOp = op.condition_op(rewriter).condition(rewriter).defined_by(rewriter)?;
    let lhs = condition.lhs(rewriter);
    let rhs = condition.rhs(rewriter);
    let predicate = condition.predicate(rewriter);
    let mut known = List::new();
    for (value, copy) in passed(op, rewriter).into_iter().filter(|&(value, _)| value == lhs || value == rhs) {
        let same_operands = if value == lhs { (copy, rhs) } else { (lhs, copy) };
        for comparison in copy.users(rewriter).filter_map(|user| user.cast::<CmpIOp>(rewriter)) {
            let asked = comparison.predicate(rewriter);
            if (comparison.lhs(rewriter), comparison.rhs(rewriter)) == same_operands
                && (asked == predicate || asked == predicate.negated())
            {
                known.push((comparison.result(rewriter), asked == predicate));
            }
        }
    }
    let mut changed = false;
    for (result, holds) in known {
        changed |= replace_uses_with(rewriter, result, |rewriter| ConstantOp::boolean(rewriter, holds));
    }
    changed.then_some(())
}

/// If `before` passes on exactly its own arguments, it does so in their order. The arguments of `after` and the
/// results are reordered to match.
pub fn align_arguments(op: WhileOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let condition = op.condition_op(rewriter);
    let arguments = op.before(rewriter).arguments(rewriter);
    let values = condition.args(rewriter);
    let mut sorted = condition.args(rewriter);
    sorted.sort_by_key(|value| value.index(rewriter));
    if values == arguments || sorted != arguments {
        return None;
    }

    let positions: List<usize> = values.iter().map(|value| value.index(rewriter)).collect();
    let after = op.after_block(rewriter);
    let types = types_of(rewriter, &arguments);
    let added: List<Value> = types.iter().map(|&ty| rewriter.add_argument(after, ty)).collect();
    for (old, &new) in positions.iter().enumerate() {
        rewriter.replace_all_uses(after.argument(rewriter, old), added[new]);
    }
    rewriter.erase_arguments(after, |index| index < added.len());
    condition.set_args(rewriter, &arguments);
    let aligned = rewriter.rebuild_with_results(op, types);
    let results: List<Value> = positions.iter().map(|&new| aligned.result_at(rewriter, new)).collect();
    rewriter.replace_op(op, &results);
    Some(())
}

/// What `before` does last, and only if the loop goes on, is what `after` does first.
pub fn sink_conditional(op: WhileOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let condition = op.condition_op(rewriter);
    let guard: IfOp = condition.previous_op(rewriter)?.cast(rewriter)?;
    let can_sink = guard.condition(rewriter) == condition.condition(rewriter)
        && guard.else_block(rewriter).is_none_or(|block| has_only_terminator(block, rewriter));
    if !can_sink {
        return None;
    }
    let before = op.before_block(rewriter);
    let after = op.after_block(rewriter);
    let exit = guard.then_yield(rewriter);
    let arrivals = passed(op, rewriter);
    let mut values = condition.args(rewriter);

    // The branch's values from `before` have to be passed on too.
    let operands =
        guard.then_region(rewriter).walk::<Op>(rewriter).flat_map(|user| user.operand_uses(rewriter));
    let captures: List<Use> =
        operands.filter(|operand| operand.value(rewriter).block(rewriter) == Some(before)).collect();
    let symbols = possible_symbols(before, rewriter);
    if captures.iter().any(|operand| symbols.contains(&operand.value(rewriter))) {
        return None;
    }
    let mut copies = HashMap::default();
    for operand in captures {
        let value = operand.value(rewriter);
        let copy = *copies.entry(value).or_insert_with(|| {
            values.push(value);
            rewriter.add_argument(after, value.ty(rewriter))
        });
        rewriter.set_operand(operand, copy);
    }
    condition.set_args(rewriter, &values);
    let yielded = exit.results(rewriter);
    for (value, copy) in arrivals {
        if value.defining_op(rewriter) == Some(*guard) {
            rewriter.replace_all_uses(copy, yielded[value.index(rewriter)]);
        }
    }
    rewriter.inline_block(guard.then_block(rewriter), InsertionPoint::start(rewriter, after), &[]);
    rewriter.erase_op(exit);
    let otherwise = guard.else_yield(rewriter).map(|exit| exit.results(rewriter)).unwrap_or_default();
    rewriter.replace_op(guard, &otherwise);

    let widened = rewriter.rebuild_with_results(op, after.argument_types(rewriter));
    let results: List<Value> = widened.result_values(rewriter).take(op.result_count(rewriter)).collect();
    rewriter.replace_op(op, &results);
    Some(())
}

/// The indices that `block` computes from outer values alone. An affine op may use those as symbols, which it could
/// not do with a block argument in their place.
fn possible_symbols(block: Block, ir: &Ir) -> HashSet<Value> {
    let mut symbols = HashSet::default();
    for op in block.ops(ir) {
        let is_fixed = |value: Value| value.block(ir) != Some(block) || symbols.contains(&value);
        if op.regions(ir).is_empty() && op.has_no_effects(ir) && op.operands(ir).all(is_fixed) {
            symbols.extend(op.result_values(ir).filter(|result| result.ty(ir).is_index()));
        }
    }
    symbols
}
