//! The order in which the functions of a symbol table can be taken: each after those that it calls.

use irdl_ir::CallGraph;
use irdl_ir::prelude::*;

use crate::bufferize::options::Options;

/// The functions of a symbol table. Only calls that pass or return a tensor count.
pub(in crate::bufferize) struct CallOrder {
    /// Each after those that it calls.
    pub ordered: Vec<AnyFunctionLike>,
    /// Those that are recursive, or that call one that is.
    pub remaining: Vec<AnyFunctionLike>,
    /// For each of those, the positions of its callers among them.
    pub remaining_callers: Vec<Vec<usize>>,
    /// The constant tensors in the ordered functions, in their order.
    pub constants: Vec<Op>,
    graph: CallGraph,
}

/// The calls and the constants in a function that are to be bufferized.
fn survey(ir: &Ir, function: Op, options: &Options) -> (List<AnyCallLike>, Vec<Op>) {
    let mut calls = List::new();
    let mut constants = Vec::new();
    for op in function.walk::<Op>(ir) {
        if op.has_trait::<ConstantLike>(ir) {
            if options.has_tensor_semantics(ir, op) && options.model(ir, op).is_some() {
                constants.push(op);
            }
        } else if let Some(call) = op.cast(ir)
            && options.has_tensor_semantics(ir, op)
        {
            calls.push(call);
        }
    }
    (calls, constants)
}

impl CallOrder {
    pub fn of(ir: &Ir, table: Op, options: &Options) -> Self {
        let members = table.regions(ir).iter().flat_map(|region| region.ops(ir));
        let functions: Vec<AnyFunctionLike> = members.filter_map(|op| op.cast(ir)).collect();
        let ops: Vec<Op> = functions.iter().map(|it| **it).collect();
        let mut indices = SideTable::new();
        ops.iter().enumerate().for_each(|(index, &op)| indices.insert(op, index));
        let surveys = ir.map_ops(&ops, |function| survey(ir, function, options));
        let graph = CallGraph::of_calls(ir, table, surveys.iter().flat_map(|(calls, _)| calls).copied());

        let index_of = |function: AnyFunctionLike| indices.get(*function).copied();
        let mut waiting_for: Vec<usize> =
            ops.iter().map(|&function| graph.callees(function).filter_map(index_of).count()).collect();
        let mut ready: Vec<usize> = (0..ops.len()).rev().filter(|&index| waiting_for[index] == 0).collect();
        let mut ordered = Vec::new();
        let mut constants = Vec::new();
        while let Some(callee) = ready.pop() {
            ordered.push(functions[callee]);
            constants.extend(&surveys[callee].1);
            for caller in graph.callers(ops[callee]).filter_map(index_of) {
                waiting_for[caller] -= 1;
                if waiting_for[caller] == 0 {
                    ready.push(caller);
                }
            }
        }
        let remaining: Vec<usize> = (0..ops.len()).filter(|&index| waiting_for[index] > 0).collect();
        let positions = |&index: &usize| {
            let callers = graph.callers(ops[index]).filter_map(index_of);
            callers.filter_map(|caller| remaining.binary_search(&caller).ok()).collect()
        };
        Self {
            ordered,
            remaining: remaining.iter().map(|&index| functions[index]).collect(),
            remaining_callers: remaining.iter().map(positions).collect(),
            constants,
            graph,
        }
    }

    /// The functions that one calls, each once.
    pub fn callees(&self, function: Op) -> impl Iterator<Item = AnyFunctionLike> {
        self.graph.callees(function)
    }

    /// The ordered functions in groups, each of which calls only into earlier ones.
    pub fn waves(&self) -> Vec<Vec<Op>> {
        let mut waves = Vec::<Vec<Op>>::new();
        let mut wave_of = SideTable::<Op, usize>::new();
        for function in self.ordered.iter().map(|function| **function) {
            let wave = self
                .callees(function)
                .filter_map(|callee| wave_of.get(*callee))
                .max()
                .map_or(0, |last| last + 1);
            waves.resize_with(waves.len().max(wave + 1), Vec::new);
            waves[wave].push(function);
            wave_of.insert(function, wave);
        }
        waves
    }
}
