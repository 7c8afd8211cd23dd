//! Orders the independent ops of a block for the fewest copied bytes, and then for the fewest live ones.
//!
//! ```mlir
//! %a = linalg.fill ...      // moves down to its user, so that it is not live during the long computation
//! %b = ...                  // a long computation
//! %c = linalg.add ins(%a, %b) ...
//! ```
//!
//! An op may wait if it has no effects and touches no exposed tensor. All others are *fixed*, and keep their order.
//! A new order goes through the fixed ops, and before each runs what it needs and has not run yet. So every op
//! still follows its operands, and none runs before a fixed op that it used to follow, which may have guarded it.
//!
//! Finding the best order is NP-hard, so a few are simulated on the [`Graph`], and the cheapest is taken.

use std::cmp::Reverse;

use irdl_dialects::tensor::InsertSliceOp;
use irdl_ir::prelude::*;

use super::graph::{Graph, Step};
use super::graphs::Graphs;
use super::is_tensor;

/// The present order stays unless another beats it.
pub(super) fn reorder(rw: &mut Rewriter<'_>, block: Block, graphs: &mut Graphs<'_>) {
    let graph = graphs.of(rw, block);
    let cost = |order: &[usize]| {
        let outcome = graph.simulate(order.iter().copied());
        (outcome.copied, outcome.live.into_iter().max())
    };
    let surplus = surpluses(&graph);
    let fixed: Vec<usize> =
        (0..graph.steps.len()).filter(|&step| !can_wait(rw, &graph.steps[step])).collect();
    let mut orders = vec![
        (0..graph.steps.len()).collect(),
        on_demand(rw, &graph, &fixed, |step| step),
        on_demand(rw, &graph, &fixed, |step| (Reverse(surplus[step]), step)),
    ];
    orders.dedup();
    if orders.len() == 1 {
        return;
    }
    if let Some(order) = orders.into_iter().min_by_key(|order| cost(order)).filter(|order| !order.is_sorted())
    {
        for step in order {
            rw.move_op(graph.steps[step].op, InsertionPoint::End(block));
        }
    }
}

/// For each step, about how many more bytes it takes to compute its results than to keep them. As in Sethi and
/// Ullman's order for registers, the operand with the most goes first.
fn surpluses(graph: &Graph) -> Vec<i64> {
    let mut kept: Vec<i64> = Vec::new();
    let mut surplus: Vec<i64> = Vec::new();
    for step in &graph.steps {
        let mut needs = step.needs.clone();
        needs.sort_by_key(|&need| Reverse(surplus[need]));
        let mut held = 0i64;
        let mut most = 0;
        for need in needs {
            held = held.saturating_add(kept[need]);
            most = most.max(held.saturating_add(surplus[need]));
        }
        let made: i64 = step.outputs.iter().map(|output| graph.contents[output.contents].bytes).sum();
        // A view keeps what it shows.
        let keeps = if step.outputs.is_empty() { held } else { made };
        kept.push(keeps);
        surplus.push(most.max(held.saturating_add(made)) - keeps);
    }
    surplus
}

/// Whether a step may run later than it does.
fn can_wait(ir: &Ir, step: &Step) -> bool {
    let op = step.op;
    !step.escapes
        && !step.touches_exposed_tensor
        && op.is_used(ir)
        && op.result_values(ir).any(|result| is_tensor(ir, result))
        && !op.has_trait::<ConstantLike>(ir)
        && op.has_no_effects(ir)
}

/// The order in which each step waits until another needs it, and operands are computed in the order of `rank`.
fn on_demand<Rank: Ord>(ir: &Ir, graph: &Graph, fixed: &[usize], rank: impl Fn(usize) -> Rank) -> Vec<usize> {
    let mut order = Vec::new();
    let mut is_started = vec![false; graph.steps.len()];
    for &fixed in fixed {
        let mut pending = vec![(fixed, false)];
        while let Some((step, is_ready)) = pending.pop() {
            if is_ready {
                order.push(step);
            } else if !std::mem::replace(&mut is_started[step], true) {
                // A part can only be computed in its place once the whole exists.
                let insertion = graph.steps[step].op.cast::<InsertSliceOp>(ir);
                let whole = insertion.and_then(|insertion| insertion.dest(ir).defining_op(ir));
                // The stack is worked off from its end, so what should run first is sorted last.
                let first = pending.len() + 1;
                pending.push((step, true));
                pending.extend(graph.steps[step].needs.iter().map(|&need| (need, false)));
                pending[first..]
                    .sort_by_key(|&(need, _)| Reverse((Some(graph.steps[need].op) != whole, rank(need))));
            }
        }
    }
    order
}
