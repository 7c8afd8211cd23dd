//! Where the paths from different blocks meet.
//!
//! A block's *dominance frontier* holds the first blocks after it that can also be reached without it:
//!
//! ```text
//! ^entry: cf.cond_br %c, ^then, ^join
//! ^then:  cf.br ^join                    // its frontier is ^join
//! ^join:  return
//! ```
//!
//! So a block is in the frontier of each of its predecessors, and of their dominators up to, but not including, its
//! own nearest dominator.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::Dominance;
use crate::storage::{Block, Ir, Region};
use crate::support::List;

/// The dominator tree of the reachable blocks of one region, with their frontiers.
pub(crate) struct Frontiers {
    nodes: HashMap<Block, Node>,
}

struct Node {
    parent: Option<Block>,
    subtree: Range<u32>,
    frontier: List<Block>,
}

impl Frontiers {
    pub fn of(ir: &Ir, region: Region) -> Self {
        let mut dominance = Dominance::new();
        let mut nodes = HashMap::default();
        for block in region.blocks(ir) {
            if let Some(subtree) = dominance.subtree(ir, block) {
                let parent = dominance.immediate_dominator(ir, block);
                nodes.insert(block, Node { parent, subtree, frontier: List::new() });
            }
        }
        for block in region.blocks(ir) {
            let Some(dominator) = nodes.get(&block).and_then(|node| node.parent) else { continue };
            for mut above in block.predecessors(ir) {
                // If a block has it already, the climb from another predecessor has done the rest.
                while above != dominator
                    && let Some(node) = nodes.get_mut(&above)
                    && node.frontier.last() != Some(&block)
                {
                    node.frontier.push(block);
                    above = node.parent.unwrap_or(dominator);
                }
            }
        }
        Self { nodes }
    }

    /// The numbers of the blocks that a reachable block dominates. Its own is the first.
    pub fn subtree(&self, block: Block) -> Option<Range<u32>> {
        self.nodes.get(&block).map(|node| node.subtree.clone())
    }

    /// The nearest other block that dominates `block`.
    pub fn dominator(&self, block: Block) -> Option<Block> {
        self.nodes.get(&block)?.parent
    }

    /// The frontiers of `blocks`, the frontiers of those, and so on.
    pub fn iterated(&self, blocks: impl Iterator<Item = Block>) -> HashSet<Block> {
        let mut found = HashSet::default();
        let mut pending: Vec<Block> = blocks.collect();
        while let Some(block) = pending.pop() {
            let Some(node) = self.nodes.get(&block) else { continue };
            pending.extend(node.frontier.iter().filter(|&&next| found.insert(next)));
        }
        found
    }
}
