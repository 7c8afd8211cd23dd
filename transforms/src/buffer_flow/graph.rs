//! The graph along which buffers flow from value to value.
//!
//! It has a node for each memref value, and an edge from `a` to `b` if `b` may show the allocation that `a` shows:
//!
//! ```text
//! %view = memref.cast %a                 // %a -> %view
//! %either = arith.select %c, %view, %b   // %view -> %either, %b -> %either
//! scf.for iter_args(%x = %either)        // %either -> %x, and what the body yields -> %x
//! ```
//!
//! The invariant is that each memref value which can show an allocation is reached from the value that allocates it,
//! unless it has an unknown origin. An op whose interfaces say nothing keeps that true by joining all its inputs to
//! all its outputs. References that are no memrefs are not followed: [`Escapes`](super::Escapes) tells where they start.

use foldhash::{HashMap, HashSet};
use irdl_dialects::arith::SelectOp;
use irdl_ir::prelude::*;

use super::is_buffer;
use super::origins::{Origin, Origins};

/// A memref value, or a junction that joins many sources to many targets with few edges.
#[derive(Default)]
pub(super) struct Node {
    pub value: Option<Value>,
    pub sources: List<usize>,
    pub targets: List<usize>,
    /// Set if the value can be a buffer that none of its sources is.
    pub origin: Option<Origin>,
    pub is_view: bool,
}

/// Which memref values may show the same allocation, within each function. Building it takes linear time.
///
/// Buffers flow through views, branches, regions and selects. A call or an unknown op may give back any
/// buffer that it takes, and a buffer that is stored in a memref may come out of any such op, or load, of its type.
#[derive(Default)]
pub struct ViewFlow {
    pub(super) nodes: Vec<Node>,
    indices: SideTable<Value, usize>,
    /// For each function and memref type, the junction from the stores to the loads.
    memory: HashMap<(Option<Op>, Type), usize>,
}

impl ViewFlow {
    /// Analyzes `root` and all ops in it.
    pub fn new(ir: &Ir, root: impl Into<Op>) -> Self {
        let mut flow = Self::default();
        root.into().walk::<Op>(ir).for_each(|op| flow.add_op(ir, op));
        flow
    }

    /// `value` and all values that it may flow into, nearest first. The cost is that of the answer.
    pub fn derived(&self, value: Value) -> Vec<Value> {
        self.derived_from_any(&[value])
    }

    /// The `values` and all that any of them may flow into.
    pub fn derived_from_any(&self, values: &[Value]) -> Vec<Value> {
        self.closure(values, |node| &node.targets)
    }

    /// `value` and all values that may flow into it, nearest first. The cost is that of the answer.
    pub fn sources(&self, value: Value) -> Vec<Value> {
        self.closure(&[value], |node| &node.sources)
    }

    /// Works out where every value comes from, to answer questions about aliasing in constant time.
    pub fn origins(self) -> Origins {
        Origins::new(self)
    }

    pub(super) fn index(&self, value: Value) -> Option<usize> {
        self.indices.get(value).copied()
    }

    fn closure(&self, values: &[Value], next: impl Fn(&Node) -> &List<usize>) -> Vec<Value> {
        let mut found: Vec<usize> = values.iter().filter_map(|&value| self.index(value)).collect();
        let mut seen: HashSet<usize> = found.iter().copied().collect();
        let mut visited = 0;
        while let Some(&node) = found.get(visited) {
            found.extend(next(&self.nodes[node]).iter().filter(|&&other| seen.insert(other)));
            visited += 1;
        }
        let outside_graph = values.iter().copied().filter(|&value| self.index(value).is_none());
        found.into_iter().filter_map(|node| self.nodes[node].value).chain(outside_graph).collect()
    }

    fn junction(&mut self) -> usize {
        self.nodes.push(Node::default());
        self.nodes.len() - 1
    }

    fn node(&mut self, value: Value) -> usize {
        self.index(value).unwrap_or_else(|| {
            let node = self.junction();
            self.nodes[node].value = Some(value);
            self.indices.insert(value, node);
            node
        })
    }

    fn link(&mut self, source: usize, target: usize) {
        self.nodes[source].targets.push(target);
        self.nodes[target].sources.push(source);
    }

    fn forward(&mut self, ir: &Ir, pairs: impl IntoIterator<Item = (Value, Value)>) {
        for (source, target) in pairs.into_iter().filter(|&(source, _)| is_buffer(ir, source)) {
            let source = self.node(source);
            let target = self.node(target);
            self.link(source, target);
        }
    }

    fn originate(&mut self, value: Value, origin: Origin) -> usize {
        let node = self.node(value);
        self.nodes[node].origin = Some(origin);
        node
    }

    /// The junction through which buffers of type `ty` pass from stores to loads, in the function of `op`.
    fn memory(&mut self, ir: &Ir, op: Op, ty: Type) -> usize {
        let key = (op.enclosing::<AnyFunctionLike>(ir).map(|function| *function), ty);
        self.memory.get(&key).copied().unwrap_or_else(|| {
            let junction = self.junction();
            self.memory.insert(key, junction);
            junction
        })
    }

    fn add_op(&mut self, ir: &Ir, op: Op) {
        if let Some(view) = op.cast::<AnyViewLike>(ir) {
            for result in op.result_values(ir).filter(|&result| is_buffer(ir, result)) {
                let source = self.node(view.viewed(ir).value(ir));
                let target = self.node(result);
                self.link(source, target);
                self.nodes[target].is_view = true;
            }
        } else if let Some(select) = op.cast::<SelectOp>(ir) {
            let choices = [select.true_value(ir), select.false_value(ir)];
            self.forward(ir, choices.map(|choice| (choice, select.result(ir))));
        } else if let Some(branch) = op.cast::<AnyBranch>(ir) {
            for (block, operands) in op.successors(ir).zip(branch.all_forwarded_operands(ir)) {
                self.forward(ir, operands.values(ir).zip(block.arguments(ir)));
            }
        } else if let Some(regions) = op.cast::<AnyRegionBranch>(ir) {
            for flow in regions.flows(ir) {
                self.forward(ir, flow.sources.values(ir).zip(flow.targets));
            }
        } else if let Some(function) = op.cast::<AnyFunctionLike>(ir) {
            let arguments = function.function_body(ir).arguments(ir);
            for argument in arguments.into_iter().filter(|&argument| is_buffer(ir, argument)) {
                self.originate(argument, Origin::Argument);
            }
        } else {
            self.add_opaque_op(ir, op);
        }
    }

    /// Any buffer that goes into the op, or out of its regions, may come out of it or go into its regions.
    fn add_opaque_op(&mut self, ir: &Ir, op: Op) {
        for (operand, _) in op.stored_buffers(ir) {
            let stored = operand.value(ir);
            let source = self.node(stored);
            let memory = self.memory(ir, op, stored.ty(ir));
            self.link(source, memory);
        }
        let entered = op.regions(ir).iter().filter_map(|region| region.entry(ir)).chain(op.successors(ir));
        let outputs = op.result_values(ir).chain(entered.flat_map(|block| block.arguments(ir)));
        let mut inputs = None;
        for output in outputs.filter(|&output| is_buffer(ir, output)) {
            let origin = Origin::of(ir, output);
            if origin.is_allocation() {
                self.originate(output, origin);
            } else {
                let target = self.originate(output, Origin::Unknown);
                let inputs = *inputs.get_or_insert_with(|| self.join_inputs(ir, op));
                self.link(inputs, target);
                let memory = self.memory(ir, op, output.ty(ir));
                self.link(memory, target);
            }
        }
    }

    fn join_inputs(&mut self, ir: &Ir, op: Op) -> usize {
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let exits = blocks.filter_map(|block| block.terminator(ir)).flat_map(|exit| exit.operands(ir));
        let junction = self.junction();
        for input in op.operands(ir).chain(exits).filter(|&input| is_buffer(ir, input)) {
            let source = self.node(input);
            self.link(source, junction);
        }
        junction
    }
}
