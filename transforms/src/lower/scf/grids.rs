//! Running the points of a parallel loop in order, with the last dimension innermost.

use irdl_dialects::mixed::{Mixed, ToValue};
use irdl_dialects::scf::{ForallOp, ParallelOp, ReduceReturnOp};
use irdl_dialects::tensor::{InsertSliceOp, ParallelInsertSliceOp};
use irdl_ir::prelude::*;

use crate::lower::nest::{Bounds, Nest};

/// Calls [`forall_to_for`] on each `scf.forall` inside `root`.
pub fn convert_forall_to_for(rewriter: &mut Rewriter<'_>, root: Op) -> Result<(), Diagnostic> {
    let loops: Vec<ForallOp> = root.walk(rewriter).collect();
    loops.into_iter().try_for_each(|forall| forall_to_for(rewriter, forall))
}

/// Replaces `op` with a nest of `scf.for` loops, which carry its shared tensors.
///
/// It fails, and changes nothing, if one of those is updated by another op than `tensor.parallel_insert_slice`.
pub fn forall_to_for(rewriter: &mut Rewriter<'_>, op: ForallOp) -> Result<(), Diagnostic> {
    let terminator = op.terminator(rewriter);
    let rank = op.rank(rewriter);
    let mut updates = Vec::new();
    for update in terminator.updates(rewriter) {
        let Some(update) = update.cast::<ParallelInsertSliceOp>(rewriter) else {
            let error = update.error(rewriter, "has no form that runs outside a parallel loop");
            return Err(error.help("bufferize first, so that the loop has no `shared_outs`"));
        };
        let shared_position = update.dest(rewriter).index(rewriter) - rank;
        updates.push((update, shared_position));
    }

    rewriter.position_before(op);
    let to_values = |list: List<Mixed>, rewriter: &mut Rewriter<'_>| -> List<Value> {
        list.into_iter().map(|item| item.to_value(rewriter)).collect()
    };
    let lower = to_values(op.lower_bounds(rewriter), rewriter);
    let upper = to_values(op.upper_bounds(rewriter), rewriter);
    let steps = to_values(op.steps(rewriter), rewriter);
    let nest = Nest::open(rewriter, &Bounds::of_grid(&lower, &upper, &steps), &op.outputs(rewriter));
    let arguments = [&nest.variables[..], &nest.carried[..]].concat();
    rewriter.inline_block(op.body_block(rewriter), rewriter.insertion_point(), &arguments);

    let mut shared = nest.carried.clone();
    for (update, position) in updates {
        rewriter.set_location(update.location(rewriter));
        let part = update.source(rewriter);
        let insertion = InsertSliceOp::create(rewriter, part, shared[position], &update.slice(rewriter));
        shared[position] = insertion.result(rewriter);
    }
    rewriter.erase_op(terminator);
    let results = nest.close(rewriter, &shared);
    rewriter.replace_op(op, &results);
    Ok(())
}

/// Replaces `op` with a nest of `scf.for` loops, which carry the total of each reduction.
pub fn parallel_to_for(rewriter: &mut Rewriter<'_>, op: ParallelOp) {
    let reduce = op.terminator(rewriter);
    let bounds = Bounds::of_grid(&op.lower_bound(rewriter), &op.upper_bound(rewriter), &op.step(rewriter));
    rewriter.position_before(op);
    let nest = Nest::open(rewriter, &bounds, &op.init_vals(rewriter));
    let point = rewriter.insertion_point();
    rewriter.inline_block(op.body_block(rewriter), point, &nest.variables);

    let mut totals = nest.carried.clone();
    let reductions = reduce.values(rewriter).into_iter().zip(reduce.reductions(rewriter));
    for (total, (value, region)) in totals.iter_mut().zip(reductions) {
        let last =
            region.entry(rewriter).and_then(|block| rewriter.inline_block(block, point, &[*total, value]));
        let last: ReduceReturnOp =
            last.and_then(|last| last.cast(rewriter)).expect("a verified reduction returns its value");
        *total = last.result(rewriter);
        rewriter.erase_op(last);
    }
    rewriter.erase_op(reduce);
    let results = nest.close(rewriter, &totals);
    rewriter.replace_op(op, &results);
}
