//! The order in which ops have their operands decided.

use foldhash::HashSet;
use irdl_ir::prelude::*;

use super::program::{Extent, Maker, OpId, Program};
use crate::bufferize::options::{Heuristic, Options};

impl Program {
    pub fn order(&self, ir: &Ir, extent: &Extent, options: &Options) -> Vec<OpId> {
        let mut order: Vec<OpId> =
            extent.ops.clone().map(OpId).filter(|&op| !self[op].operands.is_empty()).collect();
        // An op comes after what it holds.
        order.sort_unstable_by_key(|&op| self[op].leave);
        match options.heuristic {
            Heuristic::TopDown => {}
            Heuristic::BottomUp => order.reverse(),
            Heuristic::BottomUpFromTerminators => order = self.yielded_chains_first(ir, order),
            Heuristic::Fuzzer => fastrand::Rng::with_seed(options.fuzzer_seed).shuffle(&mut order),
        }
        order
    }

    fn yielded_chains_first(&self, ir: &Ir, mut rest: Vec<OpId>) -> Vec<OpId> {
        let mut order = Vec::new();
        let mut seen = HashSet::default();
        for &terminator in
            rest.iter().filter(|&&op| self[op].is_terminator && self[op].op.successors(ir).len() == 0)
        {
            if !seen.insert(terminator) {
                continue;
            }
            order.push(terminator);
            let region_start = self[terminator].block.map_or(0, |block| self[block].region_start);
            let mut pending: Vec<_> =
                self.operands_of(terminator).map(|operand| self[operand].tensor).collect();
            while let Some(tensor) = pending.pop() {
                if let Maker::Op(maker) = self[tensor].maker
                    && seen.insert(maker)
                {
                    order.push(maker);
                    if self[maker].enter > region_start {
                        pending.extend(self[tensor].sources.iter().map(|&source| self[source].tensor));
                    }
                }
            }
        }
        // From the last op to the first, but now each after what it holds.
        rest.retain(|op| !seen.contains(op));
        rest.sort_unstable_by_key(|&op| std::cmp::Reverse(self[op].enter));
        order.extend(rest);
        order
    }
}
