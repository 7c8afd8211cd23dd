//! Sparse backward analyses: what the rest of the program demands of each value.
//!
//! Demands move against the links, and from an op's results to its operands by the transfer function. Every op is
//! visited once, and again when a demand that it has read grows.

use std::cell::RefCell;

use super::graph::{FlowGraph, ValueFacts};
use super::groups::Readers;
use super::lattice::{Cells, Lattice};
use super::worklist::{Direction, Worklist};
use crate::storage::{Ir, Op, Use, Value};
use crate::support::List;
use crate::support::limits::FACT_CHANGES;

/// What the transfer function of a sparse backward analysis reads and writes.
pub struct Demands<'a, F> {
    graph: &'a FlowGraph,
    cells: &'a Cells<F>,
    operands: &'a [Use],
    read: RefCell<List<usize>>,
    added: List<(usize, F)>,
}

impl<'a, F: Lattice> Demands<'a, F> {
    /// The operands that the op itself uses. The graph takes care of those that it only passes on.
    pub fn operands(&self) -> &'a [Use] {
        self.operands
    }

    /// What is demanded of a result, or of any other value, if anything is.
    pub fn get(&self, value: Value) -> Option<&'a F> {
        let slot = self.graph.slot(value)?;
        self.read.borrow_mut().push(slot);
        self.cells.get(slot)
    }

    /// Adds to what is demanded of an operand.
    pub fn add(&mut self, value: Value, fact: F) {
        if let Some(slot) = self.graph.slot(value) {
            self.added.push((slot, fact));
        }
    }
}

impl<F> std::fmt::Debug for Demands<'_, F> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Demands").field("operands", &self.operands).finish_non_exhaustive()
    }
}

impl FlowGraph {
    /// Finds a fact for each value, from the facts of the values that are made from it.
    ///
    /// `transfer` adds what an op demands of its operands. If it returns `None`, it does not know the op, and that
    /// demands anything. So do callers that are not known.
    pub fn sparse_backward<F: Lattice>(
        &self,
        ir: &Ir,
        mut transfer: impl FnMut(Op, &mut Demands<'_, F>) -> Option<()>,
    ) -> ValueFacts<'_, F> {
        let mut solver = Solver {
            graph: self,
            cells: Cells::new(self.slots.len()),
            readers: Readers::new(self.slots.len()),
            visits: vec![0; self.nodes.len()],
            pending: Worklist::new(Direction::Backward, self.nodes.len()),
        };
        for slot in (0..self.slots.len()).filter(|&slot| self.slots[slot].escapes) {
            solver.demand(slot, F::unknown());
        }
        for node in (0..self.nodes.len()).filter(|&node| !self.nodes[node].is_dead) {
            solver.pending.push(node);
        }
        while let Some(node) = solver.pending.pop() {
            solver.visit(node, ir, &mut transfer);
        }
        ValueFacts { graph: self, cells: solver.cells }
    }
}

struct Solver<'a, F> {
    graph: &'a FlowGraph,
    cells: Cells<F>,
    readers: Readers,
    visits: Vec<u8>,
    pending: Worklist,
}

impl<F: Lattice> Solver<'_, F> {
    fn visit(
        &mut self,
        node: usize,
        ir: &Ir,
        transfer: &mut impl FnMut(Op, &mut Demands<'_, F>) -> Option<()>,
    ) {
        if self.visits[node] == FACT_CHANGES {
            return;
        }
        self.visits[node] += 1;
        let graph = self.graph;
        let op = graph.nodes[node].op;
        let operands: List<Use> =
            op.operand_uses(ir).filter(|operand| !graph.forwarded.contains(operand)).collect();
        if operands.is_empty() {
            return;
        }
        let mut demands = Demands {
            graph,
            cells: &self.cells,
            operands: &operands,
            read: RefCell::default(),
            added: List::new(),
        };
        if self.visits[node] == FACT_CHANGES || transfer(op, &mut demands).is_none() {
            for operand in &operands {
                demands.add(operand.value(ir), F::unknown());
            }
        }
        let Demands { read, added, .. } = demands;
        for slot in read.into_inner() {
            self.readers.add(slot, node);
        }
        for (slot, fact) in added {
            self.demand(slot, fact);
        }
    }

    /// Adds to the fact of a slot, and to those of all slots that it is copied from.
    fn demand(&mut self, slot: usize, fact: F) {
        let graph = self.graph;
        let mut arriving = List::from([(slot, fact, false)]);
        while let Some((slot, fact, closes_cycle)) = arriving.pop() {
            if !self.cells.raise(slot, fact, closes_cycle) {
                continue;
            }
            for reader in self.readers.take(slot) {
                self.pending.push(reader);
            }
            for link in graph.incoming.of(slot).iter().map(|&link| graph.links[link]) {
                let edge = &graph.edges[link.edge];
                if !edge.is_dead {
                    arriving.extend(
                        self.cells.get(slot).map(|fact| (link.source, fact.clone(), edge.closes_cycle())),
                    );
                }
            }
        }
    }
}
