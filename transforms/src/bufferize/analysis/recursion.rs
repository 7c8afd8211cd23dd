//! Analysing recursive functions, whose summaries are needed before they are known.
//!
//! A summary is sound if the function's body, analysed with that summary for its own calls, does no more than the
//! summary says. The summary that allows everything always is. A precise analysis looks for a smaller one: it starts
//! from "does nothing", and widens the summaries until they stop changing.

use std::collections::BTreeSet;

use irdl_ir::prelude::*;

use super::CallOrder;
use super::{ArgumentSummary, FunctionSummary, OneShotAnalysis, ResultSummary};

/// No function is analysed more often than this in search of a fixed point, which keeps the time linear.
const MOST_ROUNDS: usize = 16;

impl OneShotAnalysis {
    pub(super) fn analyze_recursive(&mut self, ir: &Ir, order: &CallOrder) -> Verified {
        let extents = self.extents.len();
        let extra_copies = self.extra_copies.len();
        if self.options.precise && self.find_fixed_point(ir, order).is_some() {
            return Ok(());
        }
        // Results of recursion are taken to be writable, unless one turns out not to be.
        for are_read_only in [false, true] {
            self.extents.truncate(extents);
            self.extra_copies.truncate(extra_copies);
            for &function in &order.remaining {
                self.record(ir, function, self.assumed(ir, function, are_read_only));
            }
            let mut is_refuted = false;
            for &function in &order.remaining {
                let is_blind = self.copies_blindly_in(ir, function);
                self.analyze_op(ir, *function, is_blind)?;
                is_refuted |= is_blind
                    || self.summarize(ir, function)?.results.iter().any(|result| result.is_read_only);
            }
            if !is_refuted {
                break;
            }
        }
        Ok(())
    }

    /// Assumes that the functions do nothing, and widens each summary until the body does no more than it says.
    /// An error may be due to a wrong assumption, so it only ends the search.
    fn find_fixed_point(&mut self, ir: &Ir, order: &CallOrder) -> Option<()> {
        let functions = &order.remaining;
        let callers = &order.remaining_callers;
        for &function in functions {
            let mut idle = self.assumed(ir, function, false);
            idle.arguments.fill(ArgumentSummary::default());
            idle.results.fill(ResultSummary::default());
            self.record(ir, function, idle);
        }
        let sequence = callees_first(callers);
        let mut ranks = vec![0; sequence.len()];
        sequence.iter().enumerate().for_each(|(rank, &index)| ranks[index] = rank);
        let mut outcomes = vec![None; functions.len()];
        let mut pending: BTreeSet<(usize, usize)> = (0..sequence.len()).map(|rank| (0, rank)).collect();
        while let Some((round, rank)) = pending.pop_first() {
            if round == MOST_ROUNDS {
                return None;
            }
            let index = sequence[rank];
            let extra_copies = self.extra_copies.len();
            let function = functions[index];
            let is_blind = self.copies_blindly_in(ir, functions[index]);
            self.analyze_op(ir, *function, is_blind).ok()?;
            let mut summary = if is_blind {
                self.assumed(ir, function, true)
            } else {
                self.summarize(ir, function).ok()?
            };
            let earlier = self.summaries.get(&function.parent(ir).zip(function.symbol_name(ir))?)?;
            if outcomes[index].is_some() {
                summary.widen(earlier, &self.assumed(ir, function, false));
            }
            if (&summary.arguments, &summary.results) != (&earlier.arguments, &earlier.results) {
                let turn = |&caller: &usize| (round + usize::from(ranks[caller] <= rank), ranks[caller]);
                pending.extend(callers[index].iter().map(turn));
            }
            self.record(ir, function, summary);
            outcomes[index] = Some((self.extents.pop()?, self.extra_copies.split_off(extra_copies)));
        }
        for (extent, extra_copies) in outcomes.into_iter().flatten() {
            self.extents.push(extent);
            self.extra_copies.extend(extra_copies);
        }
        Some(())
    }
}

impl FunctionSummary {
    /// Makes it allow all that `earlier` allows. `widest` allows any sharing between results.
    fn widen(&mut self, earlier: &Self, widest: &Self) {
        for (argument, earlier) in self.arguments.iter_mut().zip(&earlier.arguments) {
            argument.is_read |= earlier.is_read;
            argument.is_written |= earlier.is_written;
            if argument.aliased_by != earlier.aliased_by {
                let both: BTreeSet<usize> =
                    argument.aliased_by.iter().chain(&*earlier.aliased_by).copied().collect();
                argument.aliased_by = both.into_iter().collect();
            }
        }
        let mut pairs = self.results.iter().zip(&earlier.results);
        let keeps_groups =
            pairs.all(|(own, it)| it.shared_with.is_none() || it.shared_with == own.shared_with);
        for (index, earlier) in earlier.results.iter().enumerate().rev() {
            let result = &mut self.results[index];
            result.equivalent_argument.take_if(|argument| Some(*argument) != earlier.equivalent_argument);
            result.is_read_only |= earlier.is_read_only;
            if !keeps_groups {
                result.shared_with = widest.results[index].shared_with;
            }
            if let Some(leader) = result.shared_with
                && result.is_read_only
            {
                self.results[leader].is_read_only = true;
            }
        }
    }
}

/// An order in which each function comes before its callers, except where a call closes a cycle.
fn callees_first(callers: &[Vec<usize>]) -> Vec<usize> {
    let mut finished = Vec::new();
    let mut seen = vec![false; callers.len()];
    let mut pending: Vec<(usize, bool)> = (0..callers.len()).map(|function| (function, false)).collect();
    while let Some((function, is_finished)) = pending.pop() {
        if is_finished {
            finished.push(function);
        } else if !std::mem::replace(&mut seen[function], true) {
            pending.push((function, true));
            pending.extend(callers[function].iter().map(|&caller| (caller, false)));
        }
    }
    finished.reverse();
    finished
}
