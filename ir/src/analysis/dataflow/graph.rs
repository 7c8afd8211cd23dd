//! How control and values move, in one form for branches, regions and calls.
//!
//! ```text
//! %r = scf.if %p -> i32 {    // an edge from before the op to the start of each region
//!   scf.yield %x : i32       // an edge to after the op, with a link from %x to %r
//! } else { ... }
//! ```
//!
//! A *point* is the start of a block, the place after an op, or the exit of a function. An *edge* leads from one point
//! to another. A *slot* is a value, or a result of a function, which spares a link from each return to each call. A
//! *link* copies one slot to another when its edge is taken. All four are numbered, as are the ops, or *nodes*.
//! Nodes and points are numbered so that only a loop or a call leads back.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::groups::Groups;
use super::lattice::Cells;
use crate::interfaces::{AnyBranch, AnyRegionBranch};
use crate::storage::{Block, Op, Region, SideTable, Use, Value};
use crate::support::brief_debug;

/// The point that stands for all code that the graph does not show.
pub(super) const OUTSIDE: usize = 0;

/// The node of the root.
pub(super) const ROOT: usize = 0;

/// The ways in which control and values can move inside one op. Its methods run dataflow analyses.
///
/// It follows [`Branch`](crate::Branch), [`RegionBranch`](crate::RegionBranch), and calls of the functions inside the
/// root. Any other region may be entered with any arguments, and so may a function that is public or whose name is
/// used other than to call it.
pub struct FlowGraph {
    pub(super) nodes: Vec<Node>,
    pub(super) slots: Vec<Slot>,
    pub(super) edges: Vec<Edge>,
    pub(super) links: Vec<Link>,
    pub(super) point_count: usize,
    /// For each node, the edges that may be taken once its op is reached.
    pub(super) node_edges: Groups,
    /// For each node, the slots that its op's transfer function fills.
    pub(super) computed: Groups,
    /// For each slot, the links that end there, and those that start there.
    pub(super) incoming: Groups,
    pub(super) outgoing: Groups,
    /// For each edge, its links.
    pub(super) edge_links: Groups,
    /// It lacks the root.
    pub(super) node_of: SideTable<Op, u32>,
    pub(super) slot_of: SideTable<Value, u32>,
    pub(super) start_of: SideTable<Block, usize>,
    /// The functions that have a body.
    pub(super) functions: HashMap<Op, Function>,
    /// The operands that serve only as the sources of links.
    pub(super) forwarded: HashSet<Use>,
}

brief_debug!(FlowGraph);

pub(super) struct Node {
    pub op: Op,
    /// The root is its own parent.
    pub parent: usize,
    pub before: usize,
    pub after: usize,
    /// Whether control gets past the op only along edges, through its regions or its callee.
    pub is_followed: bool,
    pub is_dead: bool,
}

pub(super) struct Slot {
    /// A function's result is no value.
    pub value: Option<Value>,
    pub origin: Origin,
    /// The node whose result it is, or that holds its block.
    pub owner: usize,
    /// Where it gets its value.
    pub point: usize,
    /// Whether code that the graph does not show may use it.
    pub escapes: bool,
}

/// Where the facts of a slot come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// Every edge to its point has a link to it.
    Links,
    /// The transfer function of its owner.
    Transfer,
    /// Nowhere: it is defined outside the root, or used before its definition.
    Unknown,
}

pub(super) struct Edge {
    /// The node whose op takes it.
    pub node: usize,
    pub from: usize,
    pub to: usize,
    /// The block that starts at `to`.
    pub block: Option<Block>,
    pub choice: Option<Choice>,

    /// Whether an op does something on the way, besides moving control.
    pub has_effects: bool,
    pub is_dead: bool,
}

/// Who decides whether an edge is taken.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    /// The edge leads to the branch's successor at this index.
    Successor(AnyBranch, usize),
    /// The edge is a flow of the op, from this region.
    Flow(AnyRegionBranch, Option<Region>),
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub source: usize,
    pub target: usize,
    pub edge: usize,
    /// The operand that holds the source, unless that is a function's result.
    pub operand: Option<Use>,
}

#[derive(Clone)]
pub(super) struct Function {
    pub exit: usize,
    pub results: Range<usize>,
}

impl Edge {
    /// Whether it leads back. Every cycle has such an edge.
    pub fn closes_cycle(&self) -> bool {
        self.to <= self.from
    }
}

impl FlowGraph {
    /// The op whose inside the graph shows.
    pub fn root(&self) -> Op {
        self.nodes[ROOT].op
    }

    /// Whether `op` is known never to run. Only a graph [without dead code](Self::without_dead_code) knows that.
    pub fn never_runs(&self, op: Op) -> bool {
        self.node(op).is_some_and(|node| self.nodes[node].is_dead)
    }

    pub(super) fn node(&self, op: Op) -> Option<usize> {
        if op == self.root() { Some(ROOT) } else { self.node_of.get(op).map(|&node| node as usize) }
    }

    pub(super) fn slot(&self, value: Value) -> Option<usize> {
        self.slot_of.get(value).map(|&slot| slot as usize)
    }

    /// Lists the links by their slots and their edges. It must follow any change to them.
    pub(super) fn index_links(&mut self) {
        let links = self.links.iter().enumerate();
        self.outgoing =
            Groups::new(self.slots.len(), links.clone().map(|(number, link)| (link.source, number)));
        self.incoming =
            Groups::new(self.slots.len(), links.clone().map(|(number, link)| (link.target, number)));
        self.edge_links = Groups::new(self.edges.len(), links.map(|(number, link)| (link.edge, number)));
    }
}

/// What a sparse analysis has found.
pub struct ValueFacts<'a, F> {
    pub(super) graph: &'a FlowGraph,
    pub(super) cells: Cells<F>,
}

impl<F> ValueFacts<'_, F> {
    /// The fact of a value in the graph. Forward, a value that is never computed may have none. Backward, a value of
    /// which nothing is demanded has none.
    pub fn get(&self, value: Value) -> Option<&F> {
        self.cells.get(self.graph.slot(value)?)
    }
}

impl<F> std::fmt::Debug for ValueFacts<'_, F> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("ValueFacts").finish_non_exhaustive()
    }
}
