//! Finds the ops, arguments, results and operands that a program can do without.
//!
//! ```text
//! %r:2 = scf.for ... iter_args(%sum = %a, %count = %b) {    // only %r#0 is used,
//!   %next = arith.addi %count, %one                         // so %r#1, %count, %next and both operands go
//!   scf.yield %more, %next
//! ```
//!
//! An op *stays* if it, or an op in it, has an effect or may not end. It is *needed* if it stays or has a live result,
//! and then all operands that it uses itself are live. A terminator is needed with its parent.
//!
//! The target of a link goes together with the operands that are passed to it. So the targets of one operand are tied
//! to each other, as are the results of all calls of a function: if one is live, all are. And a target that cannot
//! be removed counts as live. Then no op that is left uses a dead value, and nothing has to be replaced with poison.

use foldhash::{HashMap, HashSet};

use super::backward::Demands;
use super::graph::{Choice, FlowGraph, Link, Origin, ROOT};
use super::lattice::Lattice;
use crate::definition::traits::{AltersNestedOps, RecursiveEffects, Symbol, Terminator};
use crate::definition::{EffectKind, Multiplicity};
use crate::interfaces::{AnyLoopLike, AnyRegionBranch, Risk};
use crate::storage::{Ir, Op, Use, Value};

#[derive(Clone, PartialEq)]
struct Live;

impl Lattice for Live {
    fn unknown() -> Self {
        Self
    }

    fn join(&self, _: &Self) -> Self {
        Self
    }
}

/// What can be removed, all at once.
#[derive(Default)]
pub(crate) struct DeadValues {
    /// The outermost ops that are not needed.
    pub ops: Vec<Op>,
    /// The ops that are left, each before those in it.
    pub kept: Vec<Op>,
    pub operands: HashSet<Use>,
    /// Block arguments, and results of ops that are left.
    pub values: HashSet<Value>,
    /// Each function with the position of a result.
    pub function_results: HashSet<(Op, usize)>,
}

impl DeadValues {
    /// `is_erasable` tells which operands can be taken from their ops. Unless `trims_region_ops`, those keep all the
    /// values that they carry.
    pub fn find(
        mut graph: FlowGraph,
        ir: &Ir,
        trims_region_ops: bool,
        is_erasable: impl Fn(Use) -> bool,
    ) -> Self {
        // Code that never runs is not removed, so it needs its values too.
        graph.nodes.iter_mut().for_each(|node| node.is_dead = false);
        graph.edges.iter_mut().for_each(|edge| edge.is_dead = false);
        graph.pin_targets(ir, trims_region_ops, is_erasable);
        graph.tie_targets();
        let needs = Needs::new(&graph, ir);
        let live = graph.sparse_backward(ir, |op, demands: &mut Demands<'_, Live>| {
            if needs.is_needed(graph.node(op)?, |result| demands.get(result).is_some()) {
                for operand in demands.operands() {
                    demands.add(operand.value(ir), Live);
                }
            }
            Some(())
        });

        let mut dead = Self::default();
        let mut is_kept = vec![true; graph.nodes.len()];
        for (number, node) in graph.nodes.iter().enumerate() {
            if !is_kept[node.parent] {
                is_kept[number] = false;
            } else if goes_with_parent(node.op, ir)
                || needs.is_needed(number, |result| live.get(result).is_some())
            {
                dead.kept.push(node.op);
            } else {
                is_kept[number] = false;
                dead.ops.push(node.op);
            }
        }
        for (number, slot) in graph.slots.iter().enumerate() {
            if slot.origin != Origin::Links || live.cells.get(number).is_some() {
                continue;
            }
            dead.operands
                .extend(graph.incoming.of(number).iter().filter_map(|&link| graph.links[link].operand));
            if let Some(value) = slot.value {
                dead.values.insert(value);
            } else {
                let function = graph.nodes[slot.owner].op;
                dead.function_results.insert((function, number - graph.functions[&function].results.start));
            }
        }
        dead
    }
}

impl FlowGraph {
    /// Makes live each target that cannot be removed, or that has an operand which cannot.
    fn pin_targets(&mut self, ir: &Ir, trims_region_ops: bool, is_erasable: impl Fn(Use) -> bool) {
        for link in &self.links {
            let is_flow = matches!(self.edges[link.edge].choice, Some(Choice::Flow(..)));
            let is_fixed = |operand: Use| !self.forwarded.contains(&operand) || !is_erasable(operand);
            if link.operand.is_some_and(is_fixed) || (is_flow && !trims_region_ops) {
                self.slots[link.target].escapes = true;
            }
        }
        for (number, slot) in self.slots.iter_mut().enumerate() {
            let has_links = !self.incoming.of(number).is_empty();
            let owner = &self.nodes[slot.owner];
            let has_result_list =
                matches!(owner.op.definition(ir).results, [only] if only.multiplicity != Multiplicity::One);
            let is_removable = if slot.origin != Origin::Links {
                // Such a value is dropped only with its op.
                slot.value.is_some()
            } else if slot.point == owner.after {
                has_result_list && has_links
            } else {
                has_links || self.functions.contains_key(&owner.op)
            };
            slot.escapes |= !is_removable;
        }
    }

    /// Adds links that make the targets live together which can only be removed together.
    fn tie_targets(&mut self) {
        let mut first_targets = HashMap::default();
        for number in 0..self.links.len() {
            let Link { source, target, edge, operand } = self.links[number];
            let partner = operand.map_or(source, |operand| *first_targets.entry(operand).or_insert(target));
            if partner != target {
                self.links.push(Link { source: partner, target, edge, operand: None });
                self.links.push(Link { source: target, target: partner, edge, operand: None });
            }
        }
        self.index_links();
    }
}

struct Needs<'a> {
    graph: &'a FlowGraph,
    ir: &'a Ir,
    stays: Vec<bool>,
}

impl<'a> Needs<'a> {
    fn new(graph: &'a FlowGraph, ir: &'a Ir) -> Self {
        let mut stays = vec![false; graph.nodes.len()];
        stays[ROOT] = true;
        for (number, node) in graph.nodes.iter().enumerate().rev() {
            if stays[number] || has_own_effect(node.op, ir) || may_not_end(node.op, ir) {
                stays[number] = true;
                stays[node.parent] = true;
            }
        }
        Self { graph, ir, stays }
    }

    fn is_needed(&self, mut number: usize, is_live: impl Fn(Value) -> bool) -> bool {
        loop {
            let node = &self.graph.nodes[number];
            if self.stays[number] || node.op.result_values(self.ir).any(&is_live) {
                return true;
            }
            if !goes_with_parent(node.op, self.ir) {
                return false;
            }
            number = node.parent;
        }
    }
}

/// Whether the op is a fixed part of the one around it.
fn goes_with_parent(op: Op, ir: &Ir) -> bool {
    op.has_trait::<Terminator>(ir)
        || op.parent(ir).is_some_and(|parent| parent.has_trait::<AltersNestedOps>(ir))
}

/// Whether the op, apart from the ops in it, matters other than through its results.
fn has_own_effect(op: Op, ir: &Ir) -> bool {
    if op.has_trait::<Terminator>(ir) || op.has_trait::<RecursiveEffects>(ir) {
        let only_reads = op
            .own_effects(ir)
            .is_some_and(|effects| effects.iter().all(|effect| effect.kind == EffectKind::Read));
        return !only_reads || op.has_trait::<Symbol>(ir);
    }
    !op.is_dead_if_unused(ir)
}

/// Whether the op is a branch, which may close a loop, or is itself a loop that is not known to end.
pub(crate) fn may_not_end(op: Op, ir: &Ir) -> bool {
    if op.regions(ir).is_empty() {
        return op.successors(ir).len() > 0;
    }
    let as_loop = op.cast::<AnyLoopLike>(ir);
    let repeats = match op.cast::<AnyRegionBranch>(ir) {
        // All runs of a parallel loop are fixed before the first starts.
        Some(branch) if branch.is_parallel(ir) => false,
        Some(branch) => branch.flows(ir).iter().any(|flow| flow.from.is_some() && flow.to.is_some()),
        None => as_loop.is_some(),
    };
    repeats && op.own_risk(ir) == Risk::MayNotEnd && as_loop.is_none_or(|op| op.trip_count(ir).most.is_none())
}
