//! Computes a large result a second time, right before the `return`, rather than keeping it through the peak.
//!
//! ```mlir
//! %cache = linalg.generic ins(%old, %row) ...    // an argument with one new row
//! ...                                            // reads %cache, and later needs much memory
//! return %cache                                  // returns the same op, run again here
//! ```
//!
//! The op has no effects and its operands are values, so it gives the same result whenever it runs.

use irdl_dialects::func::ReturnOp;
use irdl_ir::prelude::*;

use super::graphs::Graphs;
use super::is_tensor;
use super::structured::{Pointwise, empty_like};

/// A smaller result is not worth computing twice.
const LEAST_BYTES: i64 = 1 << 16;

pub(super) fn recompute_at_end(rw: &mut Rewriter<'_>, block: Block, graphs: &mut Graphs<'_>) {
    let Some(end) = block.last_op(rw).filter(|op| op.is::<ReturnOp>(rw)) else { return };
    let is_candidate = |operand: &Use| {
        let value = operand.value(rw);
        let op = value.defining_op(rw).and_then(|op| Pointwise::of(rw, op));
        value.single_use(rw).is_none()
            && op.is_some_and(|it| it.has_empty_destination(rw) && it.op.has_no_effects(rw))
    };
    let candidates: Vec<Use> = end.operand_uses(rw).filter(is_candidate).collect();
    if candidates.is_empty() {
        return;
    }
    let graph = graphs.of(rw, block);
    let Some((peak, peak_step)) = graph.outcome().live.into_iter().zip(0..).max() else { return };
    for operand in candidates {
        let value = operand.value(rw);
        let Some(op) = value.defining_op(rw).and_then(|op| Pointwise::of(rw, op)) else { continue };
        let (Some(&step), Some(contents)) = (graph.positions.get(&op.op), graph.contents_of(value)) else {
            continue;
        };
        let contents = &graph.contents[contents];
        let waits_through_peak = matches!(contents.readers[..], [.., reader, _] if reader < peak_step)
            && peak_step + 1 < graph.steps.len();
        // What the op reads must live to the end instead.
        let inputs =
            op.op.walk::<Op>(rw).flat_map(|inner| inner.operands(rw)).filter(|&it| is_tensor(rw, it));
        let kept: i64 =
            inputs.filter_map(|it| graph.contents_of(it)).map(|it| graph.contents[it].bytes).sum();
        let pays = contents.bytes >= LEAST_BYTES.max(peak / 8) && kept <= contents.bytes / 16;
        if waits_through_peak && pays && !graph.steps[step].touches_exposed_tensor {
            rw.position_before(end);
            rw.set_location(op.op.location(rw));
            let empty = empty_like(rw, value);
            let again = rw.clone_op(*op.op, &mut Mapping::new());
            if let Some(again) = Pointwise::of(rw, again) {
                rw.set_operand(again.destination, empty);
            }
            rw.set_operand(operand, again.result_at(rw, 0));
        }
    }
}
