//! Telling that an op says no more than an earlier one did.

use crate::storage::{Ir, Op};

/// Some of the ops that were seen, by their kind, types, properties and attributes. Programs repeat those so
/// often that looking them up costs far less than going through them again.
#[derive(Default)]
pub(crate) struct Repeats {
    /// By hash. It grows with the number of ops that were new, so that a small program pays little.
    seen: Vec<Option<Op>>,
    new_count: usize,
}

impl Repeats {
    const LARGEST: usize = 1 << 12;

    /// An op that was noted, and differs from `op` only in its values, successors, regions and location. The IR
    /// must not have changed since.
    #[inline]
    pub fn earlier(&self, ir: &Ir, op: Op) -> Option<Op> {
        self.seen.get(self.slot_of(ir, op)).copied().flatten().filter(|earlier| earlier.has_form_of(ir, op))
    }

    pub fn note(&mut self, ir: &Ir, op: Op) {
        self.new_count += 1;
        if self.new_count * 4 > self.seen.len() && self.seen.len() < Self::LARGEST {
            self.seen = vec![None; (self.seen.len() * 8).max(64)];
        }
        let slot = self.slot_of(ir, op);
        self.seen[slot] = Some(op);
    }

    #[inline]
    fn slot_of(&self, ir: &Ir, op: Op) -> usize {
        (op.hash_of_form(ir) >> 40) as usize & self.seen.len().wrapping_sub(1)
    }
}
