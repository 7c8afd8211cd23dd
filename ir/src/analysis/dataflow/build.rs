//! Gives a graph its edges and links, from what the interfaces of the ops say.
//!
//! Whatever they do not say becomes an edge without links. A slot takes its facts from links only if every edge to
//! its point has one for it. That one rule makes unknown the arguments of a public function, of a block that a strange
//! terminator jumps to, and of a region that is not followed, and leaves an induction variable to its loop.

use foldhash::HashSet;

use super::graph::{Choice, Edge, FlowGraph, Link, Node, OUTSIDE, Origin, ROOT};
use super::groups::Groups;
use crate::analysis::CallGraph;
use crate::context::{Context, StringAttr, SymbolRefAttr};
use crate::definition::Visibility;
use crate::definition::traits::SymbolTable;
use crate::interfaces::{AnyBranch, AnyCallLike, AnyFunctionLike, AnyRegionBranch, Callee, Flow};
use crate::storage::{Block, Ir, Op, Region, Use, Uses, Value};
use crate::support::List;

/// The names by which a function may get a caller that the graph does not show.
#[derive(Default)]
pub(crate) struct Mentions {
    pub names: HashSet<StringAttr>,
    /// A quoted name in the text of a dialect's type or attribute counts as any name.
    pub has_quoted_name: bool,
}

impl Mentions {
    pub fn add(&mut self, cx: &Context, reference: SymbolRefAttr) {
        self.names.insert(reference.root(cx));
        self.names.extend(reference.nested(cx).iter().copied());
    }
}

impl FlowGraph {
    pub(crate) fn build(ir: &Ir, root: Op, find_mentions: impl FnOnce() -> Mentions) -> Self {
        let graph = Self::numbered(ir, root);
        // A public function has unknown callers whether it is mentioned or not.
        let are_all_public =
            graph.functions.keys().all(|function| function.visibility(ir) == Visibility::Public);
        let mentions = if are_all_public { Mentions::default() } else { find_mentions() };
        let mut builder = Builder { ir, graph, mentions, links: Vec::new() };
        let mut calls = Vec::new();
        let mut branches = Vec::new();
        for (node, &Node { op, .. }) in builder.graph.nodes.iter().enumerate() {
            if node != ROOT
                && let Some(call) = op.cast(ir)
            {
                calls.push((node, call));
            }
            if op.successors(ir).len() > 0 || !op.regions(ir).is_empty() {
                branches.push(node);
            }
        }
        builder.add_calls(calls);
        for node in branches {
            builder.add_successors(node);
            builder.add_regions(node);
        }
        builder.finish()
    }
}

struct Builder<'a> {
    ir: &'a Ir,
    graph: FlowGraph,
    mentions: Mentions,
    /// Some will be dropped, because their targets can also get values in other ways.
    links: Vec<Link>,
}

impl Builder<'_> {
    fn add_edge(&mut self, node: usize, from: usize, to: usize) -> usize {
        let edge = Edge { node, from, to, block: None, choice: None, has_effects: false, is_dead: false };
        self.graph.edges.push(edge);
        self.graph.edges.len() - 1
    }

    fn add_edge_to_block(&mut self, node: usize, from: usize, block: Block) -> usize {
        let start = *self.graph.start_of.get(block).expect("the block is inside the root");
        let edge = self.add_edge(node, from, start);
        self.graph.edges[edge].block = Some(block);
        edge
    }

    fn slots(&self, values: impl IntoIterator<Item = Value>) -> List<usize> {
        values
            .into_iter()
            .map(|value| self.graph.slot(value).expect("the value is inside the root"))
            .collect()
    }

    fn link(&mut self, edge: usize, operands: Uses, targets: impl IntoIterator<Item = usize>) {
        let sources = self.slots(operands.clone().values(self.ir));
        for ((operand, source), target) in operands.zip(sources).zip(targets) {
            self.links.push(Link { source, target, edge, operand: Some(operand) });
        }
    }

    fn add_calls(&mut self, calls: Vec<(usize, AnyCallLike)>) {
        let ir = self.ir;
        let call_graph = CallGraph::of_calls(ir, self.graph.root(), calls.iter().map(|&(_, call)| call));
        for (node, call) in calls {
            match call_graph.callee(ir, call) {
                Some(callee) if can_follow(ir, call, callee) => self.add_call(node, call, callee),
                _ => {
                    if let Callee::Symbol(reference) = call.call_target(ir) {
                        self.mentions.add(ir, reference);
                    }
                }
            }
        }
    }

    fn add_call(&mut self, node: usize, call: AnyCallLike, callee: AnyFunctionLike) {
        let ir = self.ir;
        let Some(entry) = callee.function_body(ir).entry(ir) else { return };
        let function = self.graph.functions[&*callee].clone();
        self.graph.nodes[node].is_followed = true;
        let there = self.add_edge_to_block(node, self.graph.nodes[node].before, entry);
        self.link(there, call.call_arguments(ir), self.slots(entry.arguments(ir)));
        let back = self.add_edge(node, function.exit, self.graph.nodes[node].after);
        for (source, target) in function.results.zip(self.slots(call.result_values(ir))) {
            self.links.push(Link { source, target, edge: back, operand: None });
        }
    }

    fn add_successors(&mut self, node: usize) {
        let ir = self.ir;
        let op = self.graph.nodes[node].op;
        if node == ROOT || op.successors(ir).len() == 0 {
            return;
        }
        let branch = op.cast::<AnyBranch>(ir);
        let passed = branch.map(|branch| branch.all_forwarded_operands(ir)).unwrap_or_default();
        for (index, block) in op.successors(ir).enumerate() {
            let edge = self.add_edge_to_block(node, self.graph.nodes[node].after, block);
            self.graph.edges[edge].choice = branch.map(|branch| Choice::Successor(branch, index));
            if let Some(operands) = passed.get(index) {
                self.link(edge, operands.clone(), self.slots(block.arguments(ir)));
            }
        }
    }

    fn add_regions(&mut self, node: usize) {
        let ir = self.ir;
        let op = self.graph.nodes[node].op;
        if op.regions(ir).is_empty() {
            return;
        }
        if node != ROOT
            && let Some(branch) = op.cast::<AnyRegionBranch>(ir)
            && branch.carries_values_unchanged(ir)
        {
            let flows = branch.flows(ir);
            let mut named = flows.iter().flat_map(|flow| [flow.from, flow.to]).flatten();
            if named.all(|region| !region.is_empty(ir)) {
                return self.add_flows(node, branch, flows);
            }
        }
        let function = op.cast::<AnyFunctionLike>(ir);
        for &region in op.regions(ir) {
            let Some(entry) = region.entry(ir) else { continue };
            match function {
                Some(function) if function.function_body(ir) == region => {
                    self.add_function(node, function, entry)
                }
                _ => _ = self.add_edge_to_block(node, OUTSIDE, entry),
            }
        }
    }

    /// The node and the point at each end of `region`. An empty block ends where it starts, within `parent`.
    fn exits(&self, parent: usize, region: Region) -> List<(usize, usize)> {
        let exit = |block: Block| match block.last_op(self.ir) {
            Some(last) if last.successors(self.ir).len() > 0 => None,
            Some(last) => self.graph.node(last).map(|node| (node, self.graph.nodes[node].after)),
            None => self.graph.start_of.get(block).map(|&start| (parent, start)),
        };
        region.blocks(self.ir).filter_map(exit).collect()
    }

    fn add_flows(&mut self, node: usize, op: AnyRegionBranch, flows: Vec<Flow>) {
        let ir = self.ir;
        self.graph.nodes[node].is_followed = true;
        let after = self.graph.nodes[node].after;
        let has_effects = op.own_effects(ir).is_none_or(|effects| !effects.is_empty());
        for flow in flows {
            let starts = match (flow.from, self.graph.node(flow.sources.op())) {
                (None, _) => [(node, self.graph.nodes[node].before)].into(),
                (Some(_), Some(last)) if last != node => [(last, self.graph.nodes[last].after)].into(),
                (Some(region), _) => self.exits(node, region),
            };
            for (start, from) in starts {
                let edge = match flow.to.and_then(|region| region.entry(ir)) {
                    Some(entry) => self.add_edge_to_block(start, from, entry),
                    None => self.add_edge(start, from, after),
                };
                self.graph.edges[edge].choice = Some(Choice::Flow(op, flow.from));
                self.graph.edges[edge].has_effects = has_effects;
                self.link(edge, flow.sources.clone(), self.slots(flow.targets.iter().copied()));
            }
        }
        // An unregistered terminator may end the op with any results.
        for &region in op.regions(ir) {
            for (last, from) in self.exits(node, region) {
                if !self.graph.nodes[last].op.is_registered(ir) {
                    self.add_edge(last, from, after);
                }
            }
        }
    }

    fn add_function(&mut self, node: usize, function: AnyFunctionLike, entry: Block) {
        let ir = self.ir;
        let exit = self.graph.functions[&*function].exit;
        let results = self.graph.functions[&*function].results.clone();
        if self.has_unknown_callers(node) {
            self.add_edge_to_block(node, OUTSIDE, entry);
            self.add_edge(node, exit, OUTSIDE);
            for result in results.clone() {
                self.graph.slots[result].escapes = true;
            }
        }
        let types = function.signature(ir).results(ir);
        for (last, from) in self.exits(node, function.function_body(ir)) {
            let op = self.graph.nodes[last].op;
            if op.is_registered(ir) && op.operand_types(ir).eq(types.iter().copied()) {
                let edge = self.add_edge(last, from, exit);
                self.link(edge, op.operand_uses(ir), results.clone());
            } else if !op.is_registered(ir) || op.operand_count(ir) > 0 {
                // It may return anything. Only one that gives nothing, although there are results, does not return.
                self.add_edge(last, from, exit);
            }
        }
    }

    fn has_unknown_callers(&self, node: usize) -> bool {
        let ir = self.ir;
        let function = self.graph.nodes[node].op;
        let is_in_table = function.parent(ir).is_some_and(|parent| parent.has_trait::<SymbolTable>(ir));
        let is_visible = match function.visibility(ir) {
            Visibility::Public => true,
            Visibility::Nested => self.graph.root().parent(ir).is_some(),
            Visibility::Private => false,
        };
        let is_mentioned = self.mentions.has_quoted_name
            || function.symbol_name(ir).is_none_or(|name| self.mentions.names.contains(&name));
        node == ROOT || !is_in_table || is_visible || is_mentioned
    }

    fn finish(self) -> FlowGraph {
        let Self { mut graph, links, .. } = self;
        let mut edge_counts = vec![0u32; graph.point_count];
        for edge in &graph.edges {
            edge_counts[edge.to] += 1;
        }
        let mut link_counts = vec![0u32; graph.slots.len()];
        for link in &links {
            link_counts[link.target] += 1;
        }
        for (number, slot) in graph.slots.iter_mut().enumerate() {
            if slot.origin == Origin::Unknown {
                continue;
            }
            let owner = &graph.nodes[slot.owner];
            let is_plain_result = slot.point == owner.after && !owner.is_followed;
            if !is_plain_result && link_counts[number] == edge_counts[slot.point] {
                slot.origin = Origin::Links;
            }
        }
        let computed = graph.slots.iter().enumerate().filter(|(_, slot)| slot.origin == Origin::Transfer);
        graph.computed = Groups::new(graph.nodes.len(), computed.map(|(number, slot)| (slot.owner, number)));
        let edges = graph.edges.iter().enumerate();
        graph.node_edges = Groups::new(graph.nodes.len(), edges.map(|(number, edge)| (edge.node, number)));
        let mut used_otherwise: Vec<Use> = Vec::new();
        for link in links {
            if graph.slots[link.target].origin == Origin::Links {
                graph.forwarded.extend(link.operand);
                graph.links.push(link);
            } else if let Some(operand) = link.operand {
                used_otherwise.push(operand);
            } else {
                graph.slots[link.source].escapes = true;
            }
        }
        for operand in used_otherwise {
            graph.forwarded.remove(&operand);
        }
        graph.index_links();
        graph
    }
}

/// Whether the call passes just what the function takes and gives. Both must be in one symbol table, since a constant
/// may be a name, which means something else in another.
fn can_follow(ir: &Ir, call: AnyCallLike, callee: AnyFunctionLike) -> bool {
    call.regions(ir).is_empty()
        && call.successors(ir).len() == 0
        && call.symbol_table(ir) == callee.parent(ir)
        && call.call_arguments(ir).types(ir) == callee.function_body(ir).argument_types(ir)
        && call.result_types(ir).eq(callee.signature(ir).results(ir).iter().copied())
}
