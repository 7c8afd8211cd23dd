//! Whether an op may run more often than a block around it.

use crate::interfaces::AnyRegionBranch;
use crate::storage::{Block, Ir, Op};

impl Op {
    /// Whether the op may run more than once for each run of `block`, as it does in a loop that stands in `block`.
    ///
    /// The answer is yes wherever that is not known: in an op that does not list its flows, and in any block that
    /// branches lead to.
    pub fn may_repeat_in(self, ir: &Ir, block: Block) -> bool {
        let mut op = self;
        while let Some(own_block) = op.block(ir) {
            if own_block == block {
                return false;
            }
            let Some(region) = own_block.region(ir) else { break };
            let Some(parent) = region.parent(ir).and_then(|parent| parent.cast::<AnyRegionBranch>(ir)) else {
                break;
            };
            if !own_block.is_entry(ir) || parent.repeats(ir, region) {
                break;
            }
            op = *parent;
        }
        true
    }
}
