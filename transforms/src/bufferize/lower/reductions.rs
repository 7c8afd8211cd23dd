//! A parallel loop that reduces tensors, as loops that run in order. Buffers cannot be reduced.

use irdl_dialects::affine::{self, Application};
use irdl_dialects::scf::{ParallelOp, ReduceReturnOp};
use irdl_ir::prelude::*;

use super::{any_tensor, loop_nest};
use crate::reduction;

pub(super) fn parallel(op: ParallelOp, rw: &mut Rewriter<'_>) -> Matched {
    let bounds = op.lower_bound(rw).into_iter().zip(op.upper_bound(rw)).zip(op.step(rw));
    let ranges: Vec<[Value; 3]> = bounds.map(|((lower, upper), step)| [lower, upper, step]).collect();
    let body = op.body_block(rw);
    let reduce = op.terminator(rw);
    let results = loop_nest(rw, &ranges, &op.init_vals(rw), |rw, variables, carried| {
        let point = rw.insertion_point();
        rw.inline_block(body, point, variables);
        let mut combined = List::new();
        for ((region, part), &partial) in
            reduce.reductions(rw).into_iter().zip(reduce.values(rw)).zip(carried)
        {
            let end = region.entry(rw).and_then(|block| rw.inline_block(block, point, &[partial, part]));
            let end: ReduceReturnOp =
                end.and_then(|end| end.cast(rw)).expect("the verifier demands this end");
            combined.push(end.result(rw));
            rw.erase_op(end);
        }
        rw.erase_op(reduce);
        combined
    });
    rw.replace_op(op, &results);
    Some(())
}

/// Only `assign` applies to tensors. It keeps the last value, and gives any if there is none.
pub(super) fn affine_parallel(op: affine::ParallelOp, rw: &mut Rewriter<'_>) -> Matched {
    let steps = op.steps(rw);
    let kinds = op.reductions(rw);
    let types: List<Type> = op.result_types(rw).collect();
    let can_reduce = kinds.iter().zip(&types).all(|(&kind, &ty)| reduction::is_supported(rw, kind, ty));
    if !can_reduce || steps.iter().any(|&step| step <= 0) {
        return None;
    }
    let [lower, upper] = [op.lower_bounds(rw), op.upper_bounds(rw)].map(|bounds| {
        let operands: List<Value> = bounds.operands.clone().values(rw).collect();
        let (dims, symbols) = (bounds.map.dim_count(rw), bounds.map.symbol_count(rw));
        let bound = |exprs: &[AffineExpr]| Application {
            map: AffineMap::new(rw, dims, symbols, exprs),
            operands: operands.clone(),
        };
        bounds.by_dimension(rw).into_iter().map(bound).collect::<Vec<_>>()
    });
    let start = |(&kind, &ty): (_, &Type)| match ty.cast::<TensorType>(rw) {
        Some(ty) => any_tensor(rw, ty),
        None => reduction::identity(rw, kind, ty),
    };
    let mut carried: List<Value> = kinds.iter().zip(&types).map(start).collect();
    let mut loops = Vec::new();
    for ((lower, upper), step) in lower.iter().zip(&upper).zip(steps) {
        let nested = affine::ForOp::create(rw, lower, upper, step, &carried, |_, _, carried| carried.into());
        rw.set_insertion_point(InsertionPoint::Before(*nested.terminator(rw)));
        carried = nested.iteration_arguments(rw);
        loops.push(nested);
    }
    let variables: List<Value> = loops.iter().map(|nested| nested.induction_variable(rw)).collect();
    let (body, end, point) = (op.body_block(rw), op.terminator(rw), rw.insertion_point());
    rw.inline_block(body, point, &variables);
    let parts = kinds.into_iter().zip(carried).zip(end.values(rw));
    let mut results: List<Value> =
        parts.map(|((kind, total), part)| reduction::combine(rw, kind, total, part)).collect();
    rw.erase_op(end);
    for nested in loops.into_iter().rev() {
        nested.terminator(rw).set_values(rw, &results);
        results = nested.results(rw);
    }
    rw.replace_op(op, &results);
    Some(())
}
