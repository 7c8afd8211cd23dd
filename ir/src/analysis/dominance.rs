//! Which blocks, ops and values come before which on every path.
//!
//! A block dominates another if every path from the region's entry to that other one passes through it:
//!
//! ```text
//! ^entry: cf.cond_br %c, ^then, ^join    // dominates all three blocks
//! ^then:  cf.br ^join                    // dominates only itself, since ^join can be reached without it
//! ^join:  return
//! ```
//!
//! The dominators of a block form a chain, so linking each block to its nearest one gives a tree. The tree is numbered
//! in pre-order, which gives each subtree a range of numbers. "A dominates B" is then one test: B's number lies in A's
//! range. No path leads to an unreachable block, so every block dominates it.
//!
//! A question about ops in different regions climbs from the later op to the region of the earlier one. Within a
//! block, the order of the ops decides.

use foldhash::{HashMap, HashSet, HashSetExt};

use crate::definition::traits::GraphRegions;
use crate::storage::{Block, Definition, Ir, Op, Region, Value};
use crate::support::{List, brief_debug};

/// Answers dominance questions. A region's tree is built at the first question about it, and holds until
/// that region's blocks or branches change.
#[derive(Default)]
pub struct Dominance {
    built: HashSet<Region>,
    /// The reachable blocks of the regions that have several.
    nodes: HashMap<Block, Node>,
}

brief_debug!(Dominance);

#[derive(Clone, Copy)]
struct Node {
    /// The immediate dominator, which the entry lacks.
    parent: Option<Block>,
    /// A block dominates those whose `first` lies in `first..first + size`.
    first: u32,
    size: u32,
}

impl Dominance {
    /// An analysis that has computed nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    fn node(&mut self, ir: &Ir, block: Block) -> Option<Node> {
        if let Some(&node) = self.nodes.get(&block) {
            return Some(node);
        }
        let region = block.region(ir)?;
        if self.built.insert(region) {
            self.build(ir, region);
        }
        self.nodes.get(&block).copied()
    }

    /// Whether control can get from the region's first block to `block`.
    pub fn is_reachable(&mut self, ir: &Ir, block: Block) -> bool {
        block.is_entry(ir) || self.node(ir, block).is_some()
    }

    /// The pre-order numbers of the blocks that a reachable block dominates. Its own is the first.
    pub(super) fn subtree(&mut self, ir: &Ir, block: Block) -> Option<std::ops::Range<u32>> {
        self.node(ir, block).map(|node| node.first..node.first + node.size)
    }

    /// The nearest other block of the region that dominates `block`.
    pub fn immediate_dominator(&mut self, ir: &Ir, block: Block) -> Option<Block> {
        if block.is_entry(ir) { None } else { self.node(ir, block)?.parent }
    }

    /// Whether every path to `later` passes through `earlier`. `later` may be nested in `earlier`'s region.
    pub fn block_dominates(&mut self, ir: &Ir, earlier: Block, later: Block) -> bool {
        let region = earlier.region(ir);
        let mut around = std::iter::successors(Some(later), |block| block.parent(ir)?.block(ir));
        let Some(later) = around.find(|block| block.region(ir) == region) else { return false };
        if earlier == later {
            return true;
        }
        let Some(later) = self.node(ir, later) else { return true };
        let Some(earlier) = self.node(ir, earlier) else { return false };
        (earlier.first..earlier.first + earlier.size).contains(&later.first)
    }

    /// Whether `earlier` has finished whenever `later` starts.
    pub fn op_dominates(&mut self, ir: &Ir, earlier: Op, later: Op) -> bool {
        let Some(block) = earlier.block(ir) else { return false };
        if earlier.is_before(ir, later) {
            return true;
        }
        let Some(later) = block.region(ir).and_then(|region| later.ancestor_in(ir, region)) else {
            return false;
        };
        match later.block(ir) {
            Some(other) if other != block => self.block_dominates(ir, block, other),
            _ => earlier.is_before(ir, later) || block.region(ir).is_some_and(|region| is_graph(ir, region)),
        }
    }

    /// Whether `user` may use `value`.
    #[inline]
    pub fn value_dominates(&mut self, ir: &Ir, value: Value, user: Op) -> bool {
        match value.definition(ir) {
            Definition::Result(op, _) => self.op_dominates(ir, op, user),
            Definition::Argument(block, _) => {
                user.block(ir).is_some_and(|later| later == block || self.block_dominates(ir, block, later))
            }
        }
    }

    /// Builds the dominator tree of `region`, and numbers it in pre-order.
    fn build(&mut self, ir: &Ir, region: Region) {
        let order = region.reverse_post_order(ir);
        let parents = immediate_dominators(ir, &order);

        // A block comes after its dominators, so going backwards finishes each subtree before its root.
        let mut sizes = vec![1u32; order.len()];
        for block in (1..order.len()).rev() {
            sizes[parents[block]] += sizes[block];
        }

        // For each block, the number that its next child gets.
        let mut next_free = vec![1u32; order.len()];
        for (index, &block) in order.iter().enumerate() {
            let mut node = Node { parent: None, first: 0, size: sizes[index] };
            if index > 0 {
                let parent = parents[index];
                node.parent = Some(order[parent]);
                node.first = next_free[parent];
                next_free[parent] += node.size;
            }
            next_free[index] = node.first + 1;
            self.nodes.insert(block, node);
        }
    }
}

/// The position of each block's immediate dominator, for blocks in reverse post-order. The entry gets itself.
///
/// This is the iteration of Cooper, Harvey and Kennedy. A block's immediate dominator is the nearest common
/// ancestor of its predecessors in the tree. Those that close a loop are not placed at first, so rounds repeat until
/// the tree stays the same.
fn immediate_dominators(ir: &Ir, order: &[Block]) -> Vec<usize> {
    const UNPLACED: usize = usize::MAX;
    let positions: HashMap<Block, usize> = order.iter().copied().zip(0..).collect();
    let reachable_predecessors = |block: &Block| {
        let mut found: List<usize> =
            block.predecessors(ir).filter_map(|from| positions.get(&from).copied()).collect();
        // From the deepest up, so that a block with many predecessors climbs the tree once.
        found.sort_unstable_by(|left, right| right.cmp(left));
        found
    };
    let predecessors: Vec<List<usize>> = order.iter().map(reachable_predecessors).collect();

    let mut parents = vec![UNPLACED; order.len()];
    if let Some(entry) = parents.first_mut() {
        *entry = 0;
    }
    let mut changed = true;
    while changed {
        changed = false;
        for block in 1..order.len() {
            let placed = predecessors[block].iter().copied().filter(|&from| parents[from] != UNPLACED);
            let parent = placed.reduce(|left, right| common_ancestor(&parents, left, right)).unwrap_or(0);
            changed |= parents[block] != parent;
            parents[block] = parent;
        }
    }
    parents
}

/// A block's ancestors come before it, so the later of two blocks cannot be the common one, and climbs.
fn common_ancestor(parents: &[usize], mut left: usize, mut right: usize) -> usize {
    while left != right {
        if left > right {
            left = parents[left];
        } else {
            right = parents[right];
        }
    }
    left
}

/// Nothing is known of an unregistered op, so its single block may be a graph too.
fn is_graph(ir: &Ir, region: Region) -> bool {
    let unordered = |op: Op| op.has_trait::<GraphRegions>(ir) || !op.is_registered(ir);
    region.single_block(ir).is_some() && region.parent(ir).is_some_and(unordered)
}

impl Region {
    /// The reachable blocks, each after all of its predecessors that do not close a loop.
    pub fn reverse_post_order(self, ir: &Ir) -> Vec<Block> {
        let Some(entry) = self.entry(ir) else { return Vec::new() };
        let count = self.blocks(ir).count();
        let mut order = Vec::with_capacity(count);
        let mut seen = HashSet::with_capacity(count);
        seen.insert(entry);
        let mut path = vec![(entry, entry.successors(ir))];
        while let Some((block, successors)) = path.last_mut() {
            match successors.next_back() {
                Some(next) if next.region(ir) == Some(self) && seen.insert(next) => {
                    path.push((next, next.successors(ir)))
                }
                Some(_) => {}
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order.reverse();
        order
    }
}
