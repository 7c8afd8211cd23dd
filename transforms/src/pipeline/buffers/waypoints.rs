//! The blocks that run exactly once whenever their region runs to its end.
//!
//! In reverse post-order, a block is such a *waypoint* if no branch jumps over it in either direction or back to it, and no
//! earlier block leaves the region. Every path from the entry to an exit must then step on it, and none can return to it.
//! All blocks before it have run for the last time by then.

use foldhash::HashMap;
use irdl_ir::prelude::*;

pub(super) struct Waypoints {
    order: Vec<Block>,
    positions: HashMap<Block, usize>,
    /// The positions of the waypoints, in rising order.
    waypoints: Vec<usize>,
}

impl Waypoints {
    pub fn of(ir: &Ir, region: Region) -> Self {
        let order = region.reverse_post_order(ir);
        let positions: HashMap<Block, usize> = order.iter().copied().zip(0..).collect();
        // For each position, the end of the longest run of blocks from there that are ruled out.
        let mut ruled_out = vec![0; order.len() + 1];
        let mut rule_out = |start: usize, end: usize| ruled_out[start] = end.max(ruled_out[start]);
        for (from, block) in order.iter().enumerate() {
            if block.successors(ir).next().is_none() {
                rule_out(from + 1, order.len());
            }
            for to in block.successors(ir).map(|successor| positions[&successor]) {
                if to > from { rule_out(from + 1, to) } else { rule_out(to, from + 1) }
            }
        }
        let mut reach = 0;
        let mut waypoints = Vec::new();
        for (position, &end) in ruled_out[..order.len()].iter().enumerate() {
            reach = end.max(reach);
            if reach <= position {
                waypoints.push(position);
            }
        }
        Self { order, positions, waypoints }
    }

    /// Where `block` stands in the order, unless it never runs.
    pub fn position(&self, block: Block) -> Option<usize> {
        self.positions.get(&block).copied()
    }

    /// The first waypoint at `position` or after it.
    pub fn next(&self, position: usize) -> Option<Block> {
        let index = self.waypoints.partition_point(|&waypoint| waypoint < position);
        Some(self.order[*self.waypoints.get(index)?])
    }
}
