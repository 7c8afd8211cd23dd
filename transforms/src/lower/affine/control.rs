//! Lowering affine loops and conditionals to those of `scf`, which take over their bodies.

use irdl_dialects::affine::{self, ParallelBounds};
use irdl_dialects::arith::{AndIOp, CmpIPredicate, ConstantOp};
use irdl_dialects::scf;
use irdl_ir::prelude::*;

use super::arithmetic::{compare, greatest, least};
use super::{expand_affine_expr, expand_affine_map};
use crate::reduction;

pub(super) fn lower_for(op: affine::ForOp, converter: &mut Converter<'_>) -> Matched {
    let lower = op.lower_bounds(converter);
    let lower = expand_affine_map(converter, lower.map, &lower.operands);
    let lower = greatest(converter, &lower);
    let upper = op.upper_bounds(converter);
    let upper = expand_affine_map(converter, upper.map, &upper.operands);
    let upper = least(converter, &upper);
    let step = ConstantOp::index(converter, op.step(converter));
    let types: List<Type> = op.result_types(converter).collect();
    let lowered = scf::ForOp::builder(lower, upper, step, &op.inits(converter)).build_as(converter, &types);
    move_body(converter, op.region(converter), lowered.region(converter));
    converter.replace_with(op, lowered);
    Some(())
}

pub(super) fn lower_if(op: affine::IfOp, converter: &mut Converter<'_>) -> Matched {
    let set = op.condition(converter);
    let inputs = op.inputs(converter);
    let (dims, symbols) = inputs.split_at(set.dim_count(converter));
    let zero = ConstantOp::index(converter, 0);
    let mut all_hold = None;
    for constraint in set.constraints(converter).to_vec() {
        let value = expand_affine_expr(converter, constraint.expr, dims, symbols);
        let predicate = if constraint.is_equality { CmpIPredicate::Eq } else { CmpIPredicate::Sge };
        let holds = compare(converter, predicate, value, zero);
        all_hold = Some(match all_hold {
            Some(earlier) => AndIOp::builder(earlier, holds).build(converter).result(converter),
            None => holds,
        });
    }
    let condition = all_hold.unwrap_or_else(|| ConstantOp::boolean(converter, true));
    let types: List<Type> = op.result_types(converter).collect();
    let lowered = scf::IfOp::builder(condition).build_as(converter, &types);
    move_body(converter, op.then_region(converter), lowered.then_region(converter));
    move_body(converter, op.else_region(converter), lowered.else_region(converter));
    converter.replace_with(op, lowered);
    Some(())
}

/// Moves the block of `from`, if it has one, and ends it with an `scf.yield`.
fn move_body(rewriter: &mut Rewriter<'_>, from: Region, to: Region) {
    let Some(terminator) = from.entry(rewriter).and_then(|block| block.last_op(rewriter)) else { return };
    let values: List<Value> = terminator.operands(rewriter).collect();
    rewriter.move_blocks(from, to);
    rewriter.position_before(terminator);
    scf::YieldOp::builder(&values).build(rewriter);
    rewriter.erase_op(terminator);
}

pub(super) fn lower_parallel(op: affine::ParallelOp, converter: &mut Converter<'_>) -> Matched {
    let types: List<Type> = op.result_types(converter).collect();
    let reductions: List<_> = op.reductions(converter).into_iter().zip(types.iter().copied()).collect();
    let steps = op.steps(converter);
    let can_reduce = reductions.iter().all(|&(kind, ty)| reduction::is_supported(converter, kind, ty));
    if !can_reduce || steps.iter().any(|&step| step <= 0) {
        return None;
    }
    let mut lower = expand_bounds(converter, op.lower_bounds(converter), greatest);
    let mut upper = expand_bounds(converter, op.upper_bounds(converter), least);
    let mut steps: List<Value> = steps.into_iter().map(|step| ConstantOp::index(converter, step)).collect();
    if steps.is_empty() {
        // A grid without dimensions has one point, and an `scf.parallel` needs a dimension to say so.
        let one = ConstantOp::index(converter, 1);
        lower.push(ConstantOp::index(converter, 0));
        upper.push(one);
        steps.push(one);
        converter.add_argument(op.body_block(converter), Type::INDEX);
    }
    let inits: List<Value> =
        reductions.iter().map(|&(kind, ty)| reduction::identity(converter, kind, ty)).collect();
    let lowered = scf::ParallelOp::builder(&lower, &upper, &steps, &inits).build_as(converter, &types);

    let terminator = op.terminator(converter);
    converter.move_blocks(op.region(converter), lowered.region(converter));
    converter.position_before(terminator);
    let reduce = scf::ReduceOp::builder(&terminator.values(converter), reductions.len()).build(converter);
    for (region, (kind, ty)) in reduce.reductions(converter).into_iter().zip(reductions) {
        converter.build_block(region, &[ty, ty], |rewriter, arguments| {
            let combined = reduction::combine(rewriter, kind, arguments[0], arguments[1]);
            scf::ReduceReturnOp::builder(combined).build(rewriter);
        });
    }
    converter.erase_op(terminator);
    converter.replace_with(op, lowered);
    Some(())
}

/// For each dimension, the one of its bounds that `pick` chooses.
fn expand_bounds(
    rewriter: &mut Rewriter<'_>,
    bounds: ParallelBounds,
    pick: fn(&mut Rewriter<'_>, &[Value]) -> Value,
) -> List<Value> {
    let operands: List<Value> = bounds.operands.values(rewriter).collect();
    let candidates = expand_affine_map(rewriter, bounds.map, &operands);
    let mut start = 0;
    let mut picked = List::new();
    for count in bounds.groups {
        picked.push(pick(rewriter, &candidates[start..start + count]));
        start += count;
    }
    picked
}
