//! Sparse forward analyses, which find the code that runs as they go.
//!
//! ```text
//! %r = scf.for ... iter_args(%x = %zero) -> i32 {
//!   %y = scf.if %x_is_zero -> i32 { scf.yield %x } else { scf.yield %one }    // %one never arrives
//! ```
//!
//! An op is visited once an edge has entered its block and all its operands have facts. The visit runs the transfer
//! function, and opens those of the op's edges that the constants found so far allow. These constants are only
//! [assumed](Assumptions): a fact may still grow. So each visit notes which facts and assumptions it has read, and
//! is repeated when one of them changes. In the end, every op's last visit has seen the final facts.

use std::cell::RefCell;

use super::graph::{Choice, FlowGraph, Origin, ROOT, ValueFacts};
use super::groups::Readers;
use super::lattice::{Cells, Lattice};
use super::worklist::{Direction, Worklist};
use crate::definition::constants::Assumptions;
use crate::definition::traits::AltersNestedOps;
use crate::interfaces::FlowTarget;
use crate::storage::{Block, Ir, Op, SideTable, Value};
use crate::support::List;
use crate::support::limits::FACT_CHANGES;

/// What the transfer function of a sparse forward analysis reads and writes.
pub struct Transfer<'a, F> {
    graph: &'a FlowGraph,
    cells: &'a Cells<F>,
    read: &'a RefCell<Vec<usize>>,
    written: &'a mut Vec<(usize, F)>,
}

impl<F: Lattice> Transfer<'_, F> {
    /// The fact of an operand, or of any other value that is computed before the op.
    pub fn get(&self, value: Value) -> F {
        let Some(slot) = self.graph.slot(value) else { return F::unknown() };
        self.read.borrow_mut().push(slot);
        self.cells.get(slot).cloned().unwrap_or_else(F::unknown)
    }

    /// States the fact of a result, or of a region's argument that no flow gives a value to.
    pub fn set(&mut self, value: Value, fact: F) {
        if let Some(slot) = self.graph.slot(value) {
            self.written.push((slot, fact));
        }
    }
}

impl<F> std::fmt::Debug for Transfer<'_, F> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Transfer").finish_non_exhaustive()
    }
}

impl FlowGraph {
    /// Finds a fact for each value, from the facts of the values that it is made from.
    ///
    /// `transfer` sets the facts of an op's results, and what it leaves out is unknown. Within it,
    /// [`Value::constant`] also gives the constants that the facts [imply](Lattice::to_constant).
    pub fn sparse_forward<F: Lattice>(
        &self,
        ir: &Ir,
        transfer: impl FnMut(Op, &mut Transfer<'_, F>),
    ) -> ValueFacts<'_, F> {
        ValueFacts { graph: self, cells: Solver::solve(self, ir, transfer).cells }
    }

    /// Marks as dead the ops and edges that the analysis does not reach.
    pub(super) fn prune<F: Lattice>(&mut self, ir: &Ir, transfer: impl FnMut(Op, &mut Transfer<'_, F>)) {
        let Solver { visits, is_open, .. } = Solver::solve(self, ir, transfer);
        for (node, visits) in self.nodes.iter_mut().zip(visits) {
            node.is_dead = visits == 0;
        }
        for (edge, is_open) in self.edges.iter_mut().zip(is_open) {
            edge.is_dead = !is_open;
        }
    }
}

struct Solver<'a, F> {
    graph: &'a FlowGraph,
    ir: &'a Ir,
    cells: Cells<F>,
    readers: Readers,
    /// For each node, how many of its first operands were seen to have a fact.
    ready: Vec<u32>,
    visits: Vec<u8>,
    is_open: Vec<bool>,
    entered: SideTable<Block, ()>,
    pending: Worklist,
    /// The slots whose new facts have not been passed along their links.
    changed: Vec<usize>,
    /// The slots that the present visit has read, and the facts that it has stated.
    read: RefCell<Vec<usize>>,
    written: Vec<(usize, F)>,
}

impl<'a, F: Lattice> Solver<'a, F> {
    fn solve(graph: &'a FlowGraph, ir: &'a Ir, mut transfer: impl FnMut(Op, &mut Transfer<'_, F>)) -> Self {
        let mut solver = Self {
            graph,
            ir,
            cells: Cells::new(graph.slots.len()),
            readers: Readers::new(graph.slots.len()),
            ready: vec![0; graph.nodes.len()],
            visits: vec![0; graph.nodes.len()],
            is_open: vec![false; graph.edges.len()],
            entered: SideTable::new(),
            pending: Worklist::new(Direction::Forward, graph.nodes.len()),
            changed: Vec::new(),
            read: RefCell::default(),
            written: Vec::new(),
        };
        for (number, slot) in graph.slots.iter().enumerate() {
            if slot.origin == Origin::Unknown {
                solver.raise(number, F::unknown(), false);
            }
        }
        let assumptions = Assumptions::for_many(ir);
        solver.pending.push(ROOT);
        while let Some(node) = solver.pending.pop() {
            if let Some(slot) = solver.first_missing_operand(node) {
                solver.readers.add(slot, node);
                continue;
            }
            solver.visit(node, &assumptions, &mut transfer);
            solver.spread(&assumptions);
        }
        solver
    }

    /// The slot of an operand that has no fact yet. Each search goes on where the last one stopped.
    #[inline]
    fn first_missing_operand(&mut self, node: usize) -> Option<usize> {
        let op = self.graph.nodes[node].op;
        let ready = &mut self.ready[node];
        for operand in op.operands_in(self.ir, *ready as usize..op.operand_count(self.ir)) {
            let slot = self.graph.slot(operand).expect("every operand has a slot");
            if self.cells.get(slot).is_none() {
                return Some(slot);
            }
            *ready += 1;
        }
        None
    }

    fn visit(
        &mut self,
        node: usize,
        assumptions: &Assumptions<'_>,
        transfer: &mut impl FnMut(Op, &mut Transfer<'_, F>),
    ) {
        let graph = self.graph;
        let op = graph.nodes[node].op;
        let computed = graph.computed.of(node);
        // The last visit knows nothing, so it need not be repeated.
        if self.visits[node] == FACT_CHANGES {
            return;
        }
        self.visits[node] += 1;
        let gives_up = self.visits[node] == FACT_CHANGES;
        let is_altered =
            op.parent(self.ir).is_some_and(|parent| parent.has_trait::<AltersNestedOps>(self.ir));

        self.written.clear();
        if !gives_up && !is_altered && !computed.is_empty() {
            transfer(
                op,
                &mut Transfer { graph, cells: &self.cells, read: &self.read, written: &mut self.written },
            );
        }
        let mut edges = List::new();
        if !graph.node_edges.of(node).is_empty() {
            edges = if gives_up { graph.node_edges.of(node).into() } else { self.possible_edges(node) };
        }
        for slot in self.read.get_mut().drain(..) {
            self.readers.add(slot, node);
        }
        assumptions.take_used(|value| {
            if let Some(slot) = graph.slot(value) {
                self.readers.add(slot, node);
            }
        });

        if self.written.len() > 1 {
            self.written.sort_by_key(|&(slot, _)| slot);
        }
        for &slot in computed {
            let position = self.written.binary_search_by_key(&slot, |&(slot, _)| slot);
            let fact = position.map_or_else(|_| F::unknown(), |position| self.written[position].1.clone());
            self.raise(slot, fact, false);
        }
        for &edge in &edges {
            self.open(edge);
        }
    }

    /// The edges of `node` that the assumed constants do not rule out.
    fn possible_edges(&self, node: usize) -> List<usize> {
        let ir = self.ir;
        // Each question is asked once, since a switch has many edges, and takes long to answer.
        let mut successor = None;
        let mut flow = None;
        let mut edges = List::from(self.graph.node_edges.of(node));
        edges.retain(|&edge| {
            let edge = &self.graph.edges[edge];
            match edge.choice {
                None => true,
                Some(Choice::Successor(branch, index)) => successor
                    .get_or_insert_with(|| branch.known_successor(ir))
                    .is_none_or(|known| known == index),
                Some(Choice::Flow(op, from)) => {
                    let known = match flow {
                        Some((question, known)) if question == (*op, from) => known,
                        _ => op.known_flow(ir, from),
                    };
                    flow = Some(((*op, from), known));
                    let region = edge.block.and_then(|block| block.region(ir));
                    known.is_none_or(|known| known == region.map_or(FlowTarget::End, FlowTarget::Region))
                }
            }
        });
        edges
    }

    fn open(&mut self, number: usize) {
        let graph = self.graph;
        let edge = &graph.edges[number];
        if edge.is_dead || std::mem::replace(&mut self.is_open[number], true) {
            return;
        }
        for &link in graph.edge_links.of(number) {
            self.follow(link);
        }
        if let Some(block) = edge.block
            && !self.entered.contains(block)
        {
            self.entered.insert(block, ());
            for node in block.ops(self.ir).filter_map(|op| graph.node(op)) {
                self.pending.push(node);
            }
        }
    }

    fn follow(&mut self, link: usize) {
        let link = self.graph.links[link];
        if self.is_open[link.edge]
            && let Some(fact) = self.cells.get(link.source).cloned()
        {
            self.raise(link.target, fact, self.graph.edges[link.edge].closes_cycle());
        }
    }

    fn raise(&mut self, slot: usize, fact: F, closes_cycle: bool) {
        if !self.cells.raise(slot, fact, closes_cycle) {
            return;
        }
        self.changed.push(slot);
        for reader in self.readers.take(slot) {
            self.pending.push(reader);
        }
    }

    fn spread(&mut self, assumptions: &Assumptions<'_>) {
        let graph = self.graph;
        while let Some(slot) = self.changed.pop() {
            if let Some((value, fact)) = graph.slots[slot].value.zip(self.cells.get(slot)) {
                assumptions.set(value, fact.to_constant(self.ir, value.ty(self.ir)));
            }
            for &link in graph.outgoing.of(slot) {
                self.follow(link);
            }
        }
    }
}
