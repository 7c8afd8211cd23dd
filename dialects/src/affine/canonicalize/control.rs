//! The patterns of `affine.for`, `affine.parallel` and `affine.if`.

use irdl_ir::prelude::*;

use crate::affine::{Application, ApplyOp, ForOp, IfOp, ParallelBounds, ParallelOp};
use crate::control_flow::rewrite::{
    can_forward_inits, has_only_terminator, remove_idle_else, replace_with_branch, trip_count,
};

/// Puts the bounds in their simplest form, without those that never decide.
pub fn simplify_for_bounds(op: ForOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let simplify = |bounds: Application, is_max| {
        bounds.simplified(ir).without_dominated(ir, is_max).without_duplicates(ir)
    };
    let lower = simplify(op.lower_bounds(ir), true);
    let upper = simplify(op.upper_bounds(ir), false);
    if lower == op.lower_bounds(ir) && upper == op.upper_bounds(ir) {
        return None;
    }
    op.set_lower_bound_map(rewriter, lower.map);
    op.set_lower_bound_operands(rewriter, &lower.operands);
    op.set_upper_bound_map(rewriter, upper.map);
    op.set_upper_bound_operands(rewriter, &upper.operands);
    Some(())
}

/// Removes a loop with results that never runs, or whose body only yields values that are known outside.
pub fn remove_idle_for(op: ForOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let body = op.body_block(ir);
    let inits = op.inits(ir);
    if inits.is_empty() || !can_forward_inits(*op, rewriter) {
        return None;
    }
    let bounds = op.lower_bound_map(ir).as_constant(ir).zip(op.upper_bound_map(ir).as_constant(ir));
    let count = bounds.and_then(|(lower, upper)| trip_count(lower.into(), upper.into(), op.step(ir).into()));
    // A carried value that stays in its place is its initial value, however often the loop runs. One that changes
    // places is known only after a single run, and a value from outside only if the loop is known to run.
    let outcome = |(position, yielded): (usize, Value)| match yielded.definition(ir) {
        Definition::Argument(block, index) if block == body => {
            let carried = index.checked_sub(1)?;
            (carried == position || count == Some(1)).then(|| inits[carried])
        }
        _ => count.map(|_| yielded),
    };
    let results = match count {
        Some(0) => inits.clone(),
        _ if has_only_terminator(body, ir) => {
            op.terminator(ir).values(ir).into_iter().enumerate().map(outcome).collect::<Option<_>>()?
        }
        _ => return None,
    };
    rewriter.replace_op(op, &results);
    Some(())
}

/// Puts the bounds in their simplest form.
pub fn simplify_parallel_bounds(op: ParallelOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let application = |bounds: ParallelBounds| Application {
        map: bounds.map,
        operands: bounds.operands.values(rewriter).collect(),
    };
    let old = [op.lower_bounds(rewriter), op.upper_bounds(rewriter)].map(application);
    let new = old.clone().map(|bounds| bounds.simplified(rewriter));
    if new == old {
        return None;
    }
    let [lower, upper] = new;
    op.set_lower_bounds_map(rewriter, lower.map);
    op.set_upper_bounds_map(rewriter, upper.map);
    op.set_map_operands(rewriter, &[&*lower.operands, &*upper.operands].concat());
    Some(())
}

/// Folds constants and `affine.apply` ops into the set, and tidies its operands.
pub fn simplify_condition(op: IfOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let set = op.condition(rewriter);
    let exprs: List<_> = set.constraints(ir).iter().map(|constraint| constraint.expr).collect();
    let old = Application {
        map: AffineMap::new(ir, set.dim_count(ir), set.symbol_count(ir), &exprs),
        operands: op.inputs(ir),
    };
    let can_compose = old.operands.iter().any(|operand| operand.defined_by::<ApplyOp>(ir).is_some());
    let new = if can_compose { old.clone().simplified(ir) } else { old.clone().tidied(ir) };
    if new == old {
        return None;
    }
    let constraints = set.constraints(ir).iter().zip(new.map.results(ir));
    let constraints: List<_> =
        constraints.map(|(&constraint, &expr)| AffineConstraint { expr, ..constraint }).collect();
    let set = IntegerSet::new(ir, new.map.dim_count(ir), new.map.symbol_count(ir), &constraints);
    op.set_condition(rewriter, set);
    op.set_inputs(rewriter, &new.operands);
    Some(())
}

/// An `else` that does nothing goes.
pub fn remove_empty_else(op: IfOp, rewriter: &mut Rewriter<'_>) -> Matched {
    remove_idle_else(rewriter, *op, op.else_region(rewriter))
}

/// The set of all points, `0 == 0`, and the empty one, `1 == 0`, leave one branch. As in MLIR, other sets stay.
pub fn inline_taken_branch(op: IfOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let &[AffineConstraint { expr, is_equality: true }] = op.condition(rewriter).constraints(rewriter) else {
        return None;
    };
    let taken = match expr.as_constant(rewriter)? {
        0 => op.then_region(rewriter),
        1 => op.else_region(rewriter),
        _ => return None,
    };
    replace_with_branch(rewriter, *op, taken);
    Some(())
}
