//! Computes a chain of ops in a few bands, one after the other, where that lowers the peak of memory.
//!
//! ```mlir
//! %hidden = linalg.matmul ins(%x, %up) ...        // runs on the upper half of the rows of %x, and so does
//! %y = linalg.matmul ins(%hidden, %down) ...      // this; then both run on the lower half, and %hidden is half as large
//! ```
//!
//! Only a parallel loop is cut, which indexes the result by itself. So each element is still computed by one op, once,
//! from the same numbers in the same order. The ops have no effects, and so may run later than they did.
//!
//! The chain's inputs now live to its end, and its result from its start. So each chain is weighed on the [`Graph`], and
//! the fewest ops are repeated that bring the peak of the block close to the lowest that such chains allow.

mod chain;
mod cost;
mod finder;

use irdl_ir::prelude::*;

use self::cost::Costs;
use self::finder::{ChainFinder, MOST_STEPS};
use super::graphs::Graphs;
use crate::pipeline::profile::estimated_bytes;
use crate::pipeline::sizes::shape_of;

/// Each band reads the uncut inputs again, and repeats the code.
const BAND_COUNTS: [i64; 2] = [2, 4];
/// A smaller tensor is not worth more ops.
const LEAST_BYTES: i64 = 1 << 13;

/// A chain that could be cut, and what would come of it.
struct Choice {
    first: usize,
    dimension: usize,
    count: i64,
    length: usize,
    peak: i64,
}

/// Returns whether anything changed.
pub(super) fn cut_at_peaks(rw: &mut Rewriter<'_>, block: Block, graphs: &mut Graphs<'_>) -> bool {
    let is_large = |value: Value| estimated_bytes(rw, value) >= LEAST_BYTES;
    if !block.ops(rw).any(|op| op.result_values(rw).any(is_large)) {
        return false;
    }
    let graph = graphs.of(rw, block);
    let costs = Costs::new(&graph);
    let peak = costs.live.iter().copied().max().unwrap_or(0);
    let mut finder = ChainFinder::new(rw, &graph);
    let worthwhile = peak - peak / 10;
    let mut choices: Vec<Vec<Choice>> = Vec::new();
    // For each step, the lowest peak of those before it that chains allow whose steps do not overlap.
    let mut lowest = vec![0];
    for last in 0..graph.steps.len() {
        let ending_here = choices_at(rw, &mut finder, &costs, last, peak);
        let cut = ending_here.iter().map(|choice| choice.peak.max(lowest[choice.first]));
        lowest.push(cut.fold(costs.live[last].max(lowest[last]), i64::min));
        choices.push(ending_here);
        // Every later figure is at least one of these, since no chain reaches further back.
        if lowest.iter().rev().take(MOST_STEPS + 1).all(|&before| before > worthwhile) {
            return false;
        }
    }
    let lowest = lowest[graph.steps.len()];
    if lowest > worthwhile {
        return false;
    }
    let chosen = cheapest_below(lowest + lowest / 32, &costs.live, &choices);
    let chain = |(last, choice): (usize, &Choice)| {
        let mut chain = finder.ending_at(last, choice.dimension, choice.count)?;
        chain.members.truncate(choice.length);
        Some(chain)
    };
    for chain in chosen.into_iter().filter_map(chain).collect::<Vec<_>>() {
        chain.cut(rw);
    }
    true
}

/// The chains that end at the step `last`, and would need less memory in bands.
fn choices_at(
    ir: &Ir,
    finder: &mut ChainFinder<'_>,
    costs: &Costs<'_>,
    last: usize,
    peak: i64,
) -> Vec<Choice> {
    finder.forget_before(last);
    let graph = costs.graph;
    let op = graph.steps[last].op;
    let mut choices = Vec::new();
    let ends_large_tensor = |operand: Value| {
        let contents = graph.contents_of(operand).map(|index| &graph.contents[index]);
        contents.is_some_and(|it| it.bytes >= LEAST_BYTES.max(peak / 8) && it.readers.last() == Some(&last))
    };
    if op.result_count(ir) != 1 || !op.operands(ir).any(ends_large_tensor) {
        return choices;
    }
    for dimension in 0..shape_of(ir, op.result_at(ir, 0)).len() {
        for count in BAND_COUNTS {
            let Some(chain) = finder.ending_at(last, dimension, count) else { break };
            for length in (2..=chain.members.len()).filter(|&length| chain.members[length - 1].is_start) {
                let first = chain.members[length - 1].step;
                let peak = costs.peak_in_bands(ir, &chain.members[..length], count);
                if costs.live[first..=last].iter().any(|&live| live > peak) {
                    choices.push(Choice { first, dimension, count, length, peak });
                }
            }
        }
    }
    choices
}

/// The chains, each with its last step, that keep the peak within `limit` with the fewest ops.
fn cheapest_below<'a>(limit: i64, live: &[i64], choices: &'a [Vec<Choice>]) -> Vec<(usize, &'a Choice)> {
    // For the steps before each, the fewest ops and the chain that ends them, unless the limit cannot be kept.
    let mut best: Vec<Option<(usize, Option<&Choice>)>> = vec![Some((0, None))];
    for (step, choices) in choices.iter().enumerate() {
        let whole = best[step].filter(|_| live[step] <= limit).map(|(ops, _)| (ops, None));
        let allowed = choices.iter().filter(|choice| choice.peak <= limit);
        let cut =
            allowed.filter_map(|it| Some((best[it.first]?.0 + it.length * it.count as usize, Some(it))));
        best.push(whole.into_iter().chain(cut).min_by_key(|&(ops, _)| ops));
    }
    let mut chosen = Vec::new();
    let mut end = live.len();
    while end > 0 {
        let choice = best[end].and_then(|(_, choice)| choice);
        chosen.extend(choice.map(|choice| (end - 1, choice)));
        end = choice.map_or(end - 1, |choice| choice.first);
    }
    chosen
}
