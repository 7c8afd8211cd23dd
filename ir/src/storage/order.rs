//! Sequence numbers that tell in O(1) which of two ops in a block comes first.
//!
//! A new op takes a number in the gap between its neighbours. When there is no gap, the shortest following
//! stretch that is sparse enough is spread out evenly (Dietz and Sleator's rule), which keeps any pattern
//! of insertions from becoming quadratic.

use super::unit::Unit;

const STRIDE: u64 = 1 << 28;

impl Unit {
    /// Numbers an op that was just linked into a block.
    #[inline]
    pub(super) fn assign_order(&mut self, slot: u32) {
        let place = self.ops[slot].place;
        let floor = place.previous.get().map_or(0, |previous| self.ops[previous].order);
        let mut count = 1u64;
        let mut beyond = place.next;
        let step = loop {
            let Some(next) = beyond.get() else { break STRIDE };
            let room = self.ops[next].order - floor;
            if room > count * count {
                break room / (count + 1);
            }
            (count, beyond) = (count + 1, self.ops[next].place.next);
        };
        let mut current = Some(slot);
        for position in 1..=count {
            let Some(op) = current.map(|slot| &mut self.ops[slot]) else { break };
            op.order = floor + position * step;
            current = op.place.next.get();
        }
    }
}
