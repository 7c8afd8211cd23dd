//! Analysing across calls: callees first, each leaving a summary for its callers.

use std::sync::Arc;

use foldhash::HashMap;
use irdl_ir::prelude::*;

use super::program::Maker;
use super::{CallOrder, OneShotAnalysis};

/// What a call of a function does to buffers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FunctionSummary {
    /// One entry for each argument.
    pub arguments: Vec<ArgumentSummary>,
    /// One entry for each result.
    pub results: Vec<ResultSummary>,
    /// Otherwise it is what must be assumed of a function that is recursive or left unanalysed.
    pub(super) is_analyzed: bool,
}

/// What a function does to one argument.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct ArgumentSummary {
    /// Whether its contents are read.
    pub is_read: bool,
    /// Whether its buffer is written.
    pub is_written: bool,
    /// The results that may share its memory. Those that are shared with a listed one may be left out.
    pub aliased_by: Arc<[usize]>,
}

/// Where one result of a function comes from.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct ResultSummary {
    /// The argument whose buffer it is sure to be.
    pub equivalent_argument: Option<usize>,
    /// An earlier result with which it may share memory.
    pub shared_with: Option<usize>,
    /// Whether it may be a buffer that must not be written, such as a constant's.
    pub is_read_only: bool,
}

const MOST_LISTED_RESULTS: usize = 64;

/// The argument attribute that states what a function does to the argument.
pub(super) const ACCESS: &str = "bufferization.access";
/// Its values, by whether the argument is read and then by whether it is written.
pub(super) const ACCESS_NAMES: [[&str; 2]; 2] = [["none", "write"], ["read", "read-write"]];

impl OneShotAnalysis {
    pub(super) fn analyze_table(&mut self, ir: &Ir, table: Op) -> Verified {
        let order = CallOrder::of(ir, table, &self.options);
        for &function in &order.ordered {
            let summary = self.analyze_function(ir, function)?;
            self.record(ir, function, summary);
        }
        self.analyze_recursive(ir, &order)?;
        for op in table
            .regions(ir)
            .iter()
            .flat_map(|region| region.ops(ir))
            .filter(|op| op.has_trait::<SymbolTable>(ir))
        {
            self.analyze_table(ir, op)?;
        }
        // Ops beside the functions can share tensors, so they are analysed together.
        let is_loose = |op: &Op| {
            !op.is::<AnyFunctionLike>(ir) && !op.has_trait::<SymbolTable>(ir) && !op.has_trait::<Symbol>(ir)
        };
        if table.regions(ir).iter().flat_map(|region| region.ops(ir)).any(|op| is_loose(&op)) {
            self.analyze_op(ir, table, self.options.copy_before_write)?;
        }
        Ok(())
    }

    /// Analyses a function whose callees have their summaries, and returns its own.
    pub(in crate::bufferize) fn analyze_function(
        &mut self,
        ir: &Ir,
        function: AnyFunctionLike,
    ) -> Result<FunctionSummary, Diagnostic> {
        let is_blind = self.copies_blindly_in(ir, function);
        self.analyze_op(ir, *function, is_blind)?;
        if is_blind { Ok(self.assumed(ir, function, true)) } else { self.summarize(ir, function) }
    }

    pub(super) fn copies_blindly_in(&self, ir: &Ir, function: AnyFunctionLike) -> bool {
        let is_listed = |name: StringAttr| {
            self.options.unanalyzed_functions.iter().any(|listed| *listed == name.as_str(ir))
        };
        self.options.copy_before_write || function.symbol_name(ir).is_some_and(is_listed)
    }

    pub(in crate::bufferize) fn record(
        &mut self,
        ir: &Ir,
        function: AnyFunctionLike,
        summary: FunctionSummary,
    ) {
        if let Some(key) = function.parent(ir).zip(function.symbol_name(ir)) {
            self.summaries.insert(key, summary);
        }
    }

    /// A function whose body is not looked at may do anything, and return any mix of its arguments.
    pub(super) fn assumed(&self, ir: &Ir, function: AnyFunctionLike, is_read_only: bool) -> FunctionSummary {
        let inputs = function.signature(ir).inputs(ir);
        let outputs = function.signature(ir).results(ir);
        let first = outputs.iter().position(|&ty| self.options.is_tensor(ir, ty));
        // The results share one set, and an argument that is read or written needs only one way into it. Listing every
        // pair would take quadratic time.
        let listed = if outputs.len() > MOST_LISTED_RESULTS { 1 } else { outputs.len() };
        let tensors = (0..outputs.len()).filter(|&index| self.options.is_tensor(ir, outputs[index]));
        let aliased_by: Arc<[usize]> = tensors.take(listed).collect();
        let result = |index| ResultSummary {
            equivalent_argument: None,
            shared_with: first.filter(|&first| first < index),
            is_read_only,
        };
        FunctionSummary {
            arguments: vec![ArgumentSummary { is_read: true, is_written: true, aliased_by }; inputs.len()],
            results: (0..outputs.len()).map(result).collect(),
            is_analyzed: false,
        }
    }

    pub(super) fn summarize(
        &self,
        ir: &Ir,
        function: AnyFunctionLike,
    ) -> Result<FunctionSummary, Diagnostic> {
        let mut summary = FunctionSummary { is_analyzed: true, ..self.assumed(ir, function, false) };
        let has_body = !function.function_body(ir).is_empty(ir);
        let has_unlisted_aliases = !has_body && summary.results.len() > MOST_LISTED_RESULTS;
        if has_body {
            self.summarize_body(ir, function, &mut summary);
        }
        for (argument, attributes) in summary.arguments.iter_mut().zip(function.argument_attributes(ir)) {
            let Some(stated) = attributes.get(ir, ACCESS) else { continue };
            let index = stated.cast::<StringAttr>(ir).and_then(|name| {
                ACCESS_NAMES.as_flattened().iter().position(|known| *known == name.as_str(ir))
            });
            let index = index.ok_or_else(|| {
                function.error(
                    ir,
                    format!("has a `{ACCESS}` that is not \"none\", \"read\", \"write\" or \"read-write\""),
                )
            })?;
            argument.is_written = index % 2 == 1;
            // Its contents may be read through a result that is not listed, so they must last until the call.
            argument.is_read = index >= 2 || (has_unlisted_aliases && !argument.is_written);
        }
        Ok(summary)
    }

    fn summarize_body(&self, ir: &Ir, function: AnyFunctionLike, summary: &mut FunctionSummary) {
        let arguments = function.function_body(ir).arguments(ir);
        let tensors = arguments.iter().enumerate().filter(|(_, argument)| {
            self.tensor(**argument).is_some() && !argument.ty(ir).is::<UnrankedTensorType>(ir)
        });
        let argument_by_class: HashMap<Value, usize> =
            tensors.rev().map(|(index, &argument)| (self.equivalence_class(argument), index)).collect();
        let mut results_by_set: HashMap<Value, Vec<usize>> = HashMap::default();
        let returns: Vec<Op> =
            function.returns(ir).filter(|op| op.operand_count(ir) == summary.results.len()).collect();
        // Results that may share memory form a group, which a union-find names by its first result.
        let mut leaders: Vec<usize> = (0..summary.results.len()).collect();
        for (index, result) in summary.results.iter_mut().enumerate() {
            let returned = || {
                returns.iter().map(|op| op.operand(ir, index)).filter(|&value| self.tensor(value).is_some())
            };
            let mut equivalents =
                returned().map(|value| argument_by_class.get(&self.equivalence_class(value)).copied());
            result.equivalent_argument =
                equivalents.next().flatten().filter(|&first| equivalents.all(|other| other == Some(first)));
            let outlives_call = |value| {
                self.summary(value)
                    .read_only
                    .is_some_and(|tensor| matches!(self.program[tensor].maker, Maker::Op(_)))
            };
            result.is_read_only = returned().any(outlives_call);
            result.shared_with = None;
            for value in returned() {
                let sharing = results_by_set.entry(self.alias_set(value)).or_default();
                if sharing.last() != Some(&index) {
                    sharing.push(index);
                }
                let leader = |start: usize| {
                    std::iter::successors(Some(start), |&at| Some(leaders[at]).filter(|&next| next != at))
                        .last()
                };
                let left = leader(sharing[0]).unwrap_or(index);
                let right = leader(index).unwrap_or(index);
                leaders[left.max(right)] = left.min(right);
            }
        }
        // Backwards, so that the first of a group ends up read-only if any of them is.
        for (index, &leader) in leaders.iter().enumerate().rev().filter(|&(index, &leader)| leader != index) {
            summary.results[index].shared_with = Some(leader);
            summary.results[leader].is_read_only |= summary.results[index].is_read_only;
        }
        let results_by_set: HashMap<Value, Arc<[usize]>> =
            results_by_set.into_iter().map(|(set, results)| (set, results.into())).collect();
        for (entry, &argument) in summary.arguments.iter_mut().zip(&arguments) {
            let aliased_by = results_by_set.get(&self.alias_set(argument)).cloned().unwrap_or_default();
            *entry = ArgumentSummary {
                is_read: self.is_read(argument),
                is_written: self.is_written(argument),
                aliased_by,
            };
        }
    }
}
