//! Which blocks, ops and values come before which on every path.

use foldhash::{HashMap, HashSet};

use crate::traits::GraphRegions;
use crate::{Block, Definition, Ir, Op, Region, Value};

/// Answers dominance questions. A region's tree is built at the first question about it, and holds until
/// that region's blocks or branches change.
#[derive(Default)]
pub struct Dominance {
    built: HashSet<Region>,
    /// The reachable blocks of the regions that have several.
    nodes: HashMap<Block, Node>,
}

#[derive(Clone, Copy)]
struct Node {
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

    /// The nearest other block of the region that dominates `block`.
    pub fn immediate_dominator(&mut self, ir: &Ir, block: Block) -> Option<Block> {
        if block.is_entry(ir) { None } else { self.node(ir, block)?.parent }
    }

    /// Whether every path to `later` passes through `earlier`. `later` may be nested in `earlier`'s region.
    pub fn block_dominates(&mut self, ir: &Ir, earlier: Block, later: Block) -> bool {
        let region = earlier.region(ir);
        let mut around = std::iter::successors(Some(later), |block| block.parent(ir)?.block(ir));
        let Some(later) = around.find(|block| block.region(ir) == region) else { return false };
        earlier == later
            || self.node(ir, later).is_none_or(|later| {
                self.node(ir, earlier)
                    .is_some_and(|node| (node.first..node.first + node.size).contains(&later.first))
            })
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

    /// Cooper, Harvey and Kennedy's iteration, over blocks numbered in reverse post-order.
    fn build(&mut self, ir: &Ir, region: Region) {
        let order = region.reverse_post_order(ir);
        let number: HashMap<Block, usize> =
            order.iter().enumerate().map(|(index, &block)| (block, index)).collect();
        let predecessors = |block: &Block| {
            let mut numbers: Vec<usize> =
                block.predecessors(ir).filter_map(|from| number.get(&from).copied()).collect();
            // From the deepest up, so that a block with many predecessors climbs the tree once.
            numbers.sort_unstable_by(|left, right| right.cmp(left));
            numbers
        };
        let predecessors: Vec<Vec<usize>> = order.iter().map(predecessors).collect();
        let mut parent: Vec<Option<usize>> =
            (0..order.len()).map(|index| (index == 0).then_some(0)).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for block in 1..order.len() {
                let settled = predecessors[block].iter().copied().filter(|&from| parent[from].is_some());
                let common = settled.reduce(|mut left, mut right| {
                    while left != right {
                        let deeper = if left > right { &mut left } else { &mut right };
                        *deeper = parent[*deeper].unwrap_or(0);
                    }
                    left
                });
                changed |= std::mem::replace(&mut parent[block], common) != common;
            }
        }

        let mut size = vec![1u32; order.len()];
        for block in (1..order.len()).rev() {
            size[parent[block].unwrap_or(0)] += size[block];
        }
        let mut next_free = vec![1u32; order.len()];
        for (index, &block) in order.iter().enumerate() {
            let above = parent[index].filter(|_| index > 0);
            let first = above.map_or(0, |above| next_free[above]);
            if let Some(above) = above {
                next_free[above] += size[index];
            }
            next_free[index] = first + 1;
            self.nodes
                .insert(block, Node { parent: above.map(|above| order[above]), first, size: size[index] });
        }
    }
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
        let mut order = Vec::new();
        let mut seen = HashSet::from_iter([entry]);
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
