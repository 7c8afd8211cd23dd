//! Bufferizes a module function by function, on several threads.
//!
//! A function needs only the summaries and the new signatures of those that it calls. So functions go in
//! waves, callees first, and each is analysed and rewritten in one go, while it is in the cache.

use irdl_dialects::arith;
use irdl_ir::prelude::*;

use super::analysis::{CallOrder, FunctionSummary, OneShotAnalysis};
use super::copies::CopyPlan;
use super::rewrite::{BufferRewriter, Lookups};
use super::{Options, Statistics};

/// Bufferizes `table`, unless it holds something that ties its functions together, such as recursion.
pub(super) fn bufferize_by_function(
    rewriter: &mut Rewriter<'_>,
    table: Op,
    options: &Options,
) -> Option<Result<Statistics, Diagnostic>> {
    let stands_alone = |op: Op| op.has_trait::<Symbol>(rewriter) && !op.has_trait::<SymbolTable>(rewriter);
    if !table.regions(rewriter).iter().flat_map(|region| region.ops(rewriter)).all(stands_alone) {
        return None;
    }
    let order = CallOrder::of(rewriter, table, options);
    if !order.remaining.is_empty() {
        return None;
    }
    // The model of another constant may add anything to the module.
    let constants: Vec<arith::ConstantOp> =
        order.constants.iter().map(|op| op.cast(rewriter)).collect::<Option<_>>()?;
    Some(run_waves(rewriter, table, options, &order, &constants))
}

fn run_waves(
    rewriter: &mut Rewriter<'_>,
    table: Op,
    options: &Options,
    order: &CallOrder,
    constants: &[arith::ConstantOp],
) -> Result<Statistics, Diagnostic> {
    let mut own = Worker::new(options);
    own.lookups.lend(rewriter, options, |rewriter| {
        constants.iter().try_for_each(|&constant| rewriter.prepare_global(constant))
    })?;
    let mut summaries = SideTable::<Op, FunctionSummary>::new();
    let mut total = Statistics::default();
    for wave in order.waves() {
        let outcomes = rewriter.for_each_isolated_with(
            &wave,
            &mut own,
            || Worker::new(options),
            |worker, function, rewriter| {
                let callees =
                    order.callees(function).filter_map(|callee| Some((callee, summaries.get(*callee)?)));
                worker.bufferize(rewriter, function, options, callees)
            },
        );
        for (function, outcome) in wave.into_iter().zip(outcomes) {
            let (summary, statistics) = outcome?;
            summaries.insert(function, summary);
            total += statistics;
        }
    }
    total += own.lookups.lend(rewriter, options, |rewriter| rewriter.beside_functions(table))?;
    Ok(total)
}

/// What one thread keeps from function to function.
struct Worker {
    analysis: OneShotAnalysis,
    lookups: Lookups,
}

impl Worker {
    fn new(options: &Options) -> Self {
        Self { analysis: OneShotAnalysis::new(options), lookups: Lookups::default() }
    }

    fn bufferize<'a>(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        op: Op,
        options: &Options,
        callees: impl Iterator<Item = (AnyFunctionLike, &'a FunctionSummary)>,
    ) -> Result<(FunctionSummary, Statistics), Diagnostic> {
        let function = op.cast(rewriter).expect("a wave holds functions");
        callees.for_each(|(callee, summary)| self.analysis.record(rewriter, callee, summary.clone()));
        let summary = self.analysis.analyze_function(rewriter, function);
        let analysed = summary.map(|summary| {
            (summary, self.analysis.decision_counts(), CopyPlan::of(rewriter, &self.analysis))
        });
        self.analysis.clear();
        let (summary, (in_place, out_of_place), plan) = analysed?;
        let made = self.lookups.lend(rewriter, options, |rewriter: &mut BufferRewriter<'_, '_>| {
            rewriter.insert_copies(op, plan)?;
            rewriter.function(function)
        })?;
        Ok((summary, Statistics { in_place, out_of_place, ..made }))
    }
}
