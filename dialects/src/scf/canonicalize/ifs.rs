//! The patterns of `scf.if`.

use irdl_ir::prelude::*;

use crate::arith::{AndIOp, ConstantOp, SelectOp, XOrIOp};
use crate::control_flow::rewrite::{
    has_only_terminator, inline_body, remove_idle_else, replace_uses_with, replace_with_branch,
};
use crate::scf::{IfOp, YieldOp};
use crate::support::types_of;

/// Merging copies all results, so a row that grows one conditional at a time would cost quadratic time without a limit.
const MERGED_RESULT_LIMIT: usize = 256;

/// A condition with more uses than this is looked for in the branches, rather than among its uses.
const FEW_USES: usize = 64;

/// How many of a branch's ops are then looked at, since a branch that keeps growing is looked at each time.
const SEARCHED_OP_LIMIT: usize = 256;

fn constant_bool(value: Value, ir: &Ir) -> Option<bool> {
    value.constant(ir)?.as_bool()
}

/// The value whose negation `value` is.
fn negated(value: Value, ir: &Ir) -> Option<Value> {
    let xor = value.defined_by::<XOrIOp>(ir)?;
    constant_bool(xor.rhs(ir), ir)?.then(|| xor.lhs(ir))
}

fn branches(op: IfOp, ir: &Ir) -> [Region; 2] {
    [op.then_region(ir), op.else_region(ir)]
}

fn yield_of(branch: Region, ir: &Ir) -> Option<YieldOp> {
    branch.entry(ir)?.last_op(ir)?.cast(ir)
}

fn yielded(branch: Region, ir: &Ir) -> List<Value> {
    yield_of(branch, ir).map(|exit| exit.results(ir)).unwrap_or_default()
}

/// Each result with what the two branches yield for it.
fn choices(op: IfOp, ir: &Ir) -> List<(Value, (Value, Value))> {
    let [then, otherwise] = branches(op, ir).map(|branch| yielded(branch, ir));
    op.result_values(ir).zip(then.into_iter().zip(otherwise)).collect()
}

fn select(rewriter: &mut Rewriter<'_>, condition: Value, then: Value, otherwise: Value) -> Value {
    if then == otherwise {
        return then;
    }
    let ty = then.ty(rewriter);
    SelectOp::builder(condition, then, otherwise).build_as(rewriter, ty).result(rewriter)
}

/// `if !c { a } else { b }` is `if c { b } else { a }`.
pub fn swap_negated(op: IfOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let condition = negated(op.condition(rewriter), rewriter)?;
    let else_block = op.else_block(rewriter)?;
    let [then, otherwise] = branches(op, rewriter);
    let then_block = op.then_block(rewriter);
    rewriter.move_block(then_block, otherwise, None);
    rewriter.move_block(else_block, then, None);
    op.set_condition(rewriter, condition);
    Some(())
}

/// A constant condition leaves one branch.
pub fn inline_taken_branch(op: IfOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let holds = constant_bool(op.condition(rewriter), rewriter)?;
    let taken = if holds { op.then_region(rewriter) } else { op.else_region(rewriter) };
    replace_with_branch(rewriter, *op, taken);
    Some(())
}

/// An `else` that does nothing goes.
pub fn remove_empty_else(op: IfOp, rewriter: &mut Rewriter<'_>) -> Matched {
    remove_idle_else(rewriter, *op, op.else_region(rewriter))
}

/// Inside a branch, the condition is a constant.
pub fn propagate_condition(op: IfOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let condition = op.condition(rewriter);
    if constant_bool(condition, rewriter).is_some() {
        return None;
    }
    let has_few_uses = condition.uses(rewriter).nth(FEW_USES).is_none();
    let mut matched = None;
    for (branch, holds) in branches(op, rewriter).into_iter().zip([true, false]) {
        let uses: List<Use> = if has_few_uses {
            condition
                .uses(rewriter)
                .filter(|operand| operand.op().ancestor_in(rewriter, branch).is_some())
                .collect()
        } else {
            let operands = branch
                .walk::<Op>(rewriter)
                .take(SEARCHED_OP_LIMIT)
                .flat_map(|user| user.operand_uses(rewriter));
            operands.filter(|operand| operand.value(rewriter) == condition).collect()
        };
        if !uses.is_empty() {
            let constant = ConstantOp::boolean(rewriter, holds);
            uses.into_iter().for_each(|operand| rewriter.set_operand(operand, constant));
            matched = Some(());
        }
    }
    matched
}

/// A choice between two values from outside is an `arith.select`. The result that it leaves unused goes next.
pub fn select_outer_values(op: IfOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let condition = op.condition(rewriter);
    let mut changed = false;
    for (result, (then, otherwise)) in choices(op, rewriter) {
        let is_inner =
            |value: Value| value.region(rewriter).and_then(|region| region.parent(rewriter)) == Some(*op);
        if !is_inner(then) && !is_inner(otherwise) {
            changed |=
                replace_uses_with(rewriter, result, |rewriter| select(rewriter, condition, then, otherwise));
        }
    }
    changed.then_some(())
}

/// The branches of `op` that run when `condition` is true and when it is false, if that decides between them.
fn branches_on(condition: Value, op: IfOp, ir: &Ir) -> Option<[Region; 2]> {
    let own = op.condition(ir);
    let [then, otherwise] = branches(op, ir);
    if own == condition {
        return Some([then, otherwise]);
    }
    let is_opposite = negated(own, ir) == Some(condition) || negated(condition, ir) == Some(own);
    is_opposite.then_some([otherwise, then])
}

/// Conditionals in a row, on one condition or its negation, are one: the condition is a value, so it picks the same
/// side each time. Each side keeps its ops in order, and uses what it yields in place of the earlier results.
pub fn merge_with_previous(op: IfOp, rewriter: &mut Rewriter<'_>) -> Matched {
    // Starting anywhere but at the row's first op would move the same ops again and again.
    let first =
        std::iter::successors(mergeable_previous(op, rewriter), |&op| mergeable_previous(op, rewriter))
            .last()?;
    let condition = first.condition(rewriter);
    let following = std::iter::successors(first.next_op(rewriter), |op| op.next_op(rewriter));
    let row: List<_> =
        following.map_while(|op| Some((op, branches_on(condition, op.cast(rewriter)?, rewriter)?))).collect();
    let ops: List<Op> = std::iter::once(*first).chain(row.iter().map(|&(op, _)| op)).collect();
    let results: List<Value> = ops.iter().flat_map(|op| op.result_values(rewriter)).collect();

    for (side, branch) in branches(first, rewriter).into_iter().enumerate() {
        let mut values = yielded(branch, rewriter);
        for later in row.iter().map(|(_, branches)| branches[side]) {
            match (yield_of(branch, rewriter), later.entry(rewriter)) {
                (Some(exit), Some(block)) => {
                    values.extend(inline_body(rewriter, block, InsertionPoint::Before(*exit), &[]))
                }
                _ => {
                    values.extend(yielded(later, rewriter));
                    rewriter.move_blocks(later, branch);
                }
            }
        }
        let Some(exit) = yield_of(branch, rewriter) else { continue };
        exit.set_results(rewriter, &values);
        for (&result, operand) in results.iter().zip(exit.results_uses(rewriter)) {
            let value = operand.value(rewriter);
            rewriter.replace_uses_if(result, value, |ir, user| user.op().ancestor_in(ir, branch).is_some());
        }
    }
    let merged = rewriter.rebuild_with_results(first, types_of(rewriter, &results));
    for (index, result) in results.into_iter().enumerate() {
        rewriter.replace_all_uses(result, merged.result_at(rewriter, index));
    }
    ops.into_iter().for_each(|op| rewriter.erase_op(op));
    Some(())
}

/// The conditional just before `op`, if `op` can become a part of it.
fn mergeable_previous(op: IfOp, ir: &Ir) -> Option<IfOp> {
    let previous: IfOp = op.previous_op(ir)?.cast(ir)?;
    if previous.result_count(ir) > MERGED_RESULT_LIMIT {
        return None;
    }
    branches_on(previous.condition(ir), op, ir).map(|_| previous)
}

/// Whether the op that stands just before `op`, or one around `op`, has branched on `condition`, which is then no poison.
fn was_branched_on(condition: Value, op: Op, ir: &Ir) -> bool {
    let mut earlier =
        op.previous_op(ir).into_iter().chain(std::iter::successors(op.parent(ir), |op| op.parent(ir)));
    earlier.any(|op| op.cast::<IfOp>(ir).is_some_and(|op| op.condition(ir) == condition))
}

/// Builds `first && second` before `op`. The program did not look at `second` while `first` was false, so it may be
/// poison then. An `andi` would pass that on, and a `select` does not.
fn conjunction(rewriter: &mut Rewriter<'_>, op: Op, first: Value, second: Value) -> Value {
    if first == second || constant_bool(second, rewriter).is_some() || was_branched_on(second, op, rewriter) {
        return AndIOp::builder(first, second).build(rewriter).result(rewriter);
    }
    let never = ConstantOp::boolean(rewriter, false);
    select(rewriter, first, second, never)
}

/// `if a { if b { ... } }` is `if a && b { ... }`, if neither `else` does anything.
///
/// The merged op cannot tell which condition failed. So a result that comes from the inner op needs the same value from
/// both `else` branches, and any other result is selected by `a` alone.
pub fn merge_nested(op: IfOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let exit = op.then_yield(rewriter);
    let inner: IfOp = op.then_block(rewriter).first_op(rewriter)?.cast(rewriter)?;
    let has_idle_else =
        |op: IfOp| op.else_block(rewriter).is_none_or(|block| has_only_terminator(block, rewriter));
    if inner.next_op(rewriter) != Some(*exit) || !has_idle_else(op) || !has_idle_else(inner) {
        return None;
    }
    let inner_choices = choices(inner, rewriter);
    let inner_choice = |value: Value| {
        (value.defining_op(rewriter) == Some(*inner)).then(|| inner_choices[value.index(rewriter)].1)
    };
    let mut outer_choices = List::new();
    for (result, (then, otherwise)) in choices(op, rewriter) {
        match inner_choice(then) {
            Some((_, inner_otherwise)) if inner_otherwise != otherwise => return None,
            Some(_) => {}
            None => outer_choices.push((result, then, otherwise)),
        }
    }

    let outer = op.condition(rewriter);
    let both = conjunction(rewriter, *op, outer, inner.condition(rewriter));
    for (result, then, otherwise) in outer_choices {
        replace_uses_with(rewriter, result, |rewriter| select(rewriter, outer, then, otherwise));
    }
    replace_with_branch(rewriter, *inner, inner.then_region(rewriter));
    op.set_condition(rewriter, both);
    Some(())
}
