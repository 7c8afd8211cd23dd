//! Questions that the verifier and the printer ask of every op, answered straight from the arenas.

use super::pool::Link;
use super::unit::{OpData, Owner};
use super::{Ir, Op};

impl Op {
    /// A hash, strongest in its high bits, of what [`Self::has_form_of`] compares.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn hash_of_form(self, ir: &Ir) -> u64 {
        let mix =
            |hash: u64, id: u32| (hash.rotate_left(5) ^ u64::from(id)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = mix(std::ptr::from_ref(self.definition(ir)).addr() as u64, self.attributes(ir).0.0.get());
        let hash = self.properties(ir).iter().flatten().fold(hash, |hash, value| mix(hash, value.0.get()));
        let hash = self.operand_types(ir).fold(hash, |hash, ty| mix(hash, ty.0.get()));
        self.result_types(ir).fold(hash, |hash, ty| mix(hash, ty.0.get()))
    }

    /// Whether the two are of one kind, with the same types, properties and attributes, and as many regions and
    /// successors.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn has_form_of(self, ir: &Ir, other: Op) -> bool {
        let counts = |op: &OpData| [op.operands.len, op.results.len, op.regions.len, op.successors.len];
        let own = self.data(ir).1;
        let others = other.data(ir).1;
        std::ptr::eq(own.definition, others.definition)
            && own.attributes == others.attributes
            && counts(own) == counts(others)
            && self.properties(ir).iter().zip(other.properties(ir)).all(|(own, others)| own == others)
            && self.operand_types(ir).zip(other.operand_types(ir)).all(|(own, others)| own == others)
            && self.result_types(ir).zip(other.result_types(ir)).all(|(own, others)| own == others)
    }

    /// Whether each operand is defined before the op, in its block or in one around that. That is the cheap and
    /// common case of dominance.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn has_operands_plainly_before(self, ir: &Ir) -> bool {
        let (unit, op) = self.data(ir);
        let parent = |block: u32| {
            unit.regions[unit.blocks[block].place.parent.get()?].owner.filter(|it| it.0.unit() == unit.id)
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
                let Some(outer) = user.place.parent.get().and_then(parent) else { return false };
                user = &unit.ops[outer.0.slot];
            }
            home != Link::NONE && order < Some(user.order)
        })
    }
}
