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
mod choices;
mod cost;
mod cuts;
mod division;
mod finder;

use irdl_ir::prelude::*;

use self::choices::{Choice, LowestPeaks, cheapest_below, drop_costly_rests, lowest_peak};
use self::cost::Costs;
use self::division::Division;
use self::finder::{ChainFinder, MOST_STEPS, Way};
use super::graphs::Graphs;
use crate::pipeline::sizes::{Sizes, shape_of};

/// Each band reads the uncut inputs again, and repeats the code.
const BAND_COUNTS: [i64; 2] = [2, 4];
/// A smaller tensor is not worth more ops.
const LEAST_BYTES: i64 = 1 << 13;

/// Returns whether anything changed.
pub(super) fn cut_at_peaks(rw: &mut Rewriter<'_>, block: Block, graphs: &mut Graphs<'_>) -> bool {
    let mut sizes = Sizes::default();
    let mut is_large = |value: Value| sizes.estimated_bytes(rw, value) >= LEAST_BYTES;
    if !block.ops(rw).any(|op| op.result_values(rw).any(&mut is_large)) {
        return false;
    }
    let graph = graphs.of(rw, block);
    let costs = Costs::new(&graph);
    let peak = costs.live.iter().copied().max().unwrap_or(0);
    let mut finder = ChainFinder::new(rw, &graph, sizes);
    let worthwhile = peak - peak / 10;
    let mut choices: Vec<Vec<Choice>> = Vec::new();
    let mut lowest = LowestPeaks::new();
    for last in 0..graph.steps.len() {
        let ending_here = choices_at(rw, &mut finder, &costs, last, peak);
        lowest.add_step(costs.live[last], &ending_here);
        choices.push(ending_here);
        // Every later figure is at least one of these, since no chain reaches further back.
        if lowest.before.iter().rev().take(MOST_STEPS + 1).all(|&before| before > worthwhile) {
            return false;
        }
    }
    drop_costly_rests(&costs.live, &mut choices);
    let lowest = lowest_peak(&costs.live, &choices, |_| true);
    if lowest > worthwhile {
        return false;
    }
    let chosen = cheapest_below(lowest + lowest / 32, &costs.live, &choices);
    let chain = |(last, choice): (usize, &Choice)| {
        let mut chain = finder.ending_at(last, choice.dimension, choice.division)?;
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
    for (dimension, division) in ways_to_cut(shape_of(ir, op.result_at(ir, 0))) {
        let Some(chain) = finder.ending_at(last, dimension, division) else { continue };
        for length in (2..=chain.members.len()).filter(|&length| chain.members[length - 1].is_start) {
            let members = &chain.members[..length];
            let first = members[length - 1].step;
            let peak = costs.peak_in_bands(ir, members, division.count);
            if costs.live[first..=last].iter().any(|&live| live > peak) {
                let undivided_peak = division.has_rest.then(|| costs.peak_in_bands(ir, members, 1));
                choices.push(Choice { first, dimension, division, length, peak, undivided_peak });
            }
        }
    }
    choices
}

/// The earlier ones win a tie. Of two dynamic sizes, the inner one is less likely to be 1: it is no batch size.
fn ways_to_cut(shape: &[i64]) -> impl Iterator<Item = Way> {
    let ways = |dimension, has_rest| BAND_COUNTS.map(|count| (dimension, Division { count, has_rest }));
    let even = (0..shape.len()).flat_map(move |dimension| ways(dimension, false));
    let dynamic = (0..shape.len()).rev().filter(|&dimension| shape[dimension] == DYNAMIC);
    even.chain(dynamic.flat_map(move |dimension| ways(dimension, true)))
}
