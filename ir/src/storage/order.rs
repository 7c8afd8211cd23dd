//! Sequence numbers that tell in O(1) which of two ops in a block comes first.
//!
//! The invariant is that the numbers grow along each block. They have gaps, so a new op mostly takes the middle of one.
//! Where no number is free, the ops that follow are spread out with it:
//!
//! ```text
//! a=10  b=11  c=40            x is put after a
//! a=10  x=20  b=30  c=40      x and b share the room between a and c
//! ```
//!
//! Only numbers strictly between two that stay are given out, in order, so the invariant holds. Removing an op only widens
//! a gap. The stretch that is spread is the shortest whose room exceeds the square of its length. That is Dietz and
//! Sleator's rule, by which any pattern of insertions renumbers O(log n) ops for each, on average.

use super::unit::Unit;

/// The gap after the last op of a block. With fewer than 2^31 ops, the numbers stay far below 2^64.
const STRIDE: u64 = 1 << 28;

/// The number of the first op that a block gets. Those that are put in front of it count down from there.
const MIDDLE: u64 = 1 << 62;

impl Unit {
    /// Numbers an op that was just linked into a block.
    #[inline]
    pub(super) fn assign_order(&mut self, slot: u32) {
        let place = self.ops[slot].place;
        let floor = match (place.previous.get(), place.next.get()) {
            (Some(previous), _) => self.ops[previous].order,
            (None, Some(next)) => self.ops[next].order.saturating_sub(2 * STRIDE),
            (None, None) => MIDDLE,
        };
        // The stretch has `count` ops from the new one on, and ends before `beyond`.
        let mut count = 1u64;
        let mut beyond = place.next;
        let step = loop {
            let Some(next) = beyond.get() else { break STRIDE };
            let room = self.ops[next].order - floor;
            if room > count * count {
                break room / (count + 1);
            }
            count += 1;
            beyond = self.ops[next].place.next;
        };
        let mut current = Some(slot);
        for position in 1..=count {
            let Some(op) = current.map(|slot| &mut self.ops[slot]) else { break };
            op.order = floor + position * step;
            current = op.place.next.get();
        }
    }
}
