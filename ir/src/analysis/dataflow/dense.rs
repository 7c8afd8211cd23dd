//! Dense analyses: a fact at each point, such as what memory holds there.
//!
//! Both directions are one search. An *arc* is an edge, or the step over an op that the graph does not follow, and a
//! backward analysis turns all arcs around.

use super::graph::{FlowGraph, OUTSIDE, ROOT};
use super::lattice::{Cells, Lattice};
use super::worklist::{Direction, Worklist};
use crate::storage::Op;
use crate::support::List;

/// What a dense analysis has found.
pub struct PointFacts<'a, F> {
    graph: &'a FlowGraph,
    cells: Cells<F>,
}

impl<F> PointFacts<'_, F> {
    /// The fact just before `op` runs. There is none in code that is known never to run.
    pub fn before(&self, op: Op) -> Option<&F> {
        let node = &self.graph.nodes[self.graph.node(op)?];
        if node.is_dead { None } else { self.cells.get(node.before) }
    }

    /// The fact just after `op` has run.
    pub fn after(&self, op: Op) -> Option<&F> {
        let node = &self.graph.nodes[self.graph.node(op)?];
        if node.is_dead { None } else { self.cells.get(node.after) }
    }
}

impl<F> std::fmt::Debug for PointFacts<'_, F> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("PointFacts").finish_non_exhaustive()
    }
}

impl FlowGraph {
    /// Finds a fact for each point, from what runs before it.
    ///
    /// `transfer` turns the fact before an op into the one after it. It does not see the branching ops with regions and
    /// the calls that the graph follows. For any other op it must allow for all that the op runs, and the fact at the
    /// start of that op's regions is unknown. Each point has its own copy, so share the parts of a large fact.
    pub fn dense_forward<F: Lattice>(&self, transfer: impl FnMut(Op, &mut F)) -> PointFacts<'_, F> {
        let mut solver = Solver::new(self, Direction::Forward, transfer);
        solver.start_at([OUTSIDE, self.nodes[ROOT].before]);
        PointFacts { graph: self, cells: solver.cells }
    }

    /// As [`Self::dense_forward`], from what runs after each point: `transfer` turns the fact after an op into the one
    /// before it. The fact is unknown where control leaves the graph, or can never end.
    pub fn dense_backward<F: Lattice>(&self, transfer: impl FnMut(Op, &mut F)) -> PointFacts<'_, F> {
        let mut solver = Solver::new(self, Direction::Backward, transfer);
        let mut is_end = vec![true; self.point_count];
        for arc in solver.arcs.iter().flatten() {
            is_end[arc.to] = false;
        }
        solver.start_at((0..self.point_count).filter(|&point| point == OUTSIDE || is_end[point]));
        for point in (0..self.point_count).rev() {
            if solver.cells.get(point).is_none() {
                solver.start_at([point]);
            }
        }
        PointFacts { graph: self, cells: solver.cells }
    }
}

#[derive(Clone, Copy)]
struct Arc {
    to: usize,
    action: Action,
    closes_cycle: bool,
}

#[derive(Clone, Copy)]
enum Action {
    Keep,
    Forget,
    Transfer(Op),
}

struct Solver<F, T> {
    /// The arcs that leave each point.
    arcs: Vec<List<Arc>>,
    cells: Cells<F>,
    pending: Worklist,
    transfer: T,
}

impl<F: Lattice, T: FnMut(Op, &mut F)> Solver<F, T> {
    fn new(graph: &FlowGraph, direction: Direction, transfer: T) -> Self {
        let mut arcs = vec![List::new(); graph.point_count];
        let mut add = |from: usize, to: usize, action, closes_cycle| {
            let (from, to) = if direction == Direction::Forward { (from, to) } else { (to, from) };
            arcs[from].push(Arc { to, action, closes_cycle });
        };
        for node in graph.nodes.iter().filter(|node| !node.is_dead && !node.is_followed) {
            add(node.before, node.after, Action::Transfer(node.op), false);
        }
        for edge in graph.edges.iter().filter(|edge| !edge.is_dead) {
            let action = if edge.has_effects { Action::Forget } else { Action::Keep };
            add(edge.from, edge.to, action, edge.closes_cycle());
        }
        let pending = Worklist::new(direction, graph.point_count);
        Self { arcs, cells: Cells::new(graph.point_count), pending, transfer }
    }

    /// Makes the facts at `points` unknown, and finds all that follows.
    fn start_at(&mut self, points: impl IntoIterator<Item = usize>) {
        for point in points {
            self.cells.raise(point, F::unknown(), false);
            self.pending.push(point);
        }
        while let Some(point) = self.pending.pop() {
            for arc in &self.arcs[point] {
                let mut fact = self.cells.get(point).cloned().expect("a point is listed when it gets a fact");
                match arc.action {
                    Action::Keep => {}
                    Action::Forget => fact = F::unknown(),
                    Action::Transfer(op) => (self.transfer)(op, &mut fact),
                }
                if self.cells.raise(arc.to, fact, arc.closes_cycle) {
                    self.pending.push(arc.to);
                }
            }
        }
    }
}
