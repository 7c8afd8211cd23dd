//! Questions that the verifier and the printer ask of every op, answered straight from the arenas.

use super::pool::Link;
use super::unit::Owner;
use super::{Ir, Op};

impl Op {
    /// Whether no value is an operand twice. It takes quadratic time.
    #[inline]
    pub(crate) fn has_distinct_operands(self, ir: &Ir) -> bool {
        let (unit, op) = self.data(ir);
        let operands = unit.uses.run(op.operands);
        (1..operands.len())
            .all(|later| operands[..later].iter().all(|it| it.target != operands[later].target))
    }

    /// Whether each operand is defined before the op, in its block or in one around that, or else in the first block of
    /// their regions. Those are the cheap and common cases of dominance.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn has_operands_plainly_before(self, ir: &Ir) -> bool {
        let (unit, op) = self.data(ir);
        let parent = |block: u32| {
            unit.regions[unit.blocks[block].place.parent.get()?].owner.filter(|it| it.0.unit() == unit.id)
        };
        let is_entry_beside = |home: Link, block: u32| {
            let region = unit.blocks[block].place.parent.get();
            region.is_some_and(|region| unit.regions[region].blocks.first == home)
        };
        unit.uses.run(op.operands).iter().all(|operand| {
            // An argument has no order, and `None` compares as before every op of its block.
            let (home, order) = match unit.values[operand.target].owner {
                Owner::Op(definer) => (unit.ops[definer].place.parent, Some(unit.ops[definer].order)),
                Owner::Block { block, .. } => (Link::to(block), None),
                Owner::Placeholder => return false,
            };
            // Climb from the user to its ancestor in the block that defines the value.
            let mut user = op;
            while user.place.parent != home {
                let Some(block) = user.place.parent.get() else { return false };
                if is_entry_beside(home, block) {
                    return true;
                }
                let Some(outer) = parent(block) else { return false };
                user = &unit.ops[outer.0.slot()];
            }
            home != Link::NONE && order < Some(user.order)
        })
    }
}
