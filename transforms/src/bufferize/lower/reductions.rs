//! A parallel loop that reduces tensors, as loops that run in order. Buffers cannot be reduced.

use irdl_dialects::scf::{ParallelOp, ReduceReturnOp};
use irdl_ir::prelude::*;

use super::loop_nest;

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
