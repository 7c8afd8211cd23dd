//! Gives offsets to items so that no two that are live together overlap, in few bytes and near-linear time.
//!
//! ```text
//! a: 64 bytes, live 0..3   offset 0
//! b: 64 bytes, live 2..5   offset 64, since a is live at 2
//! c: 64 bytes, live 4..7   offset 0, since a is dead by then
//! ```
//!
//! Finding the smallest packing is NP-hard, so a few heuristics are tried and the best result is kept. Each puts an item
//! only where no item that is live with it has been put, so any of them is right. The search stops when it reaches the
//! most bytes that are live at once, which no packing can go below.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The greedy orders look at each pair of items that are live together, so they are left out if there are more
/// than this many for each item.
const MOST_NEIGHBOURS: usize = 32;
/// How often each greedy order is tried.
const RETRIES: usize = 6;
/// So few pairs are always affordable.
const FEW_PAIRS: usize = 1 << 20;

pub(crate) struct Item {
    /// No other item starts or ends at either end.
    pub life: Range<usize>,
    pub bytes: u64,
}

pub(crate) struct Packing {
    pub offsets: Vec<u64>,
    pub bytes: u64,
}

impl Packing {
    fn new(items: &[Item], offsets: Vec<u64>) -> Self {
        let bytes = items.iter().zip(&offsets).map(|(item, offset)| offset + item.bytes).max().unwrap_or(0);
        Self { offsets, bytes }
    }
}

/// The start or the end of the life of the item at an index.
#[derive(Clone, Copy)]
enum Event {
    Allocate(usize),
    Free(usize),
}

impl Event {
    /// What the event is when time runs backwards.
    fn reversed(self) -> Self {
        match self {
            Self::Allocate(index) => Self::Free(index),
            Self::Free(index) => Self::Allocate(index),
        }
    }
}

/// The events of all items, in the order of time.
fn events(items: &[Item]) -> Vec<Event> {
    let mut timed = Vec::with_capacity(2 * items.len());
    for (index, item) in items.iter().enumerate() {
        timed.push((item.life.start, Event::Allocate(index)));
        timed.push((item.life.end, Event::Free(index)));
    }
    timed.sort_by_key(|&(time, _)| time);
    timed.into_iter().map(|(_, event)| event).collect()
}

/// The most bytes that are live at once, which no packing can go below.
pub(super) fn lower_bound(items: &[Item]) -> u64 {
    let mut live = 0;
    let mut peak = 0;
    for event in events(items) {
        match event {
            Event::Allocate(index) => live += items[index].bytes,
            Event::Free(index) => live -= items[index].bytes,
        }
        peak = peak.max(live);
    }
    peak
}

/// The best of a few packings.
pub(crate) fn pack(items: &[Item]) -> Packing {
    let events = events(items);
    let least = lower_bound(items);
    let forwards = best_fit(items, events.iter().copied());
    let backwards = best_fit(items, events.iter().rev().map(|event| event.reversed()));
    let mut best = if backwards.bytes < forwards.bytes { backwards } else { forwards };
    if best.bytes == least {
        return best;
    }
    let Some(neighbours) = neighbours(items.len(), &events) else { return best };
    // The greedy orders place the heaviest item first: by size, by size times lifetime, and by lifetime.
    let weights: [fn(&Item) -> u128; 3] = [
        |item| item.bytes.into(),
        |item| u128::from(item.bytes) * item.life.len() as u128,
        |item| item.life.len() as u128,
    ];
    for weight in weights {
        let mut order = Vec::from_iter(0..items.len());
        order.sort_by_key(|&index| Reverse(weight(&items[index])));
        for _ in 0..RETRIES {
            if best.bytes == least {
                return best;
            }
            let packing = lowest_first(items, &order, &neighbours);
            // The items that end above the lower bound go first next time.
            order.sort_by_key(|&index| packing.offsets[index] + items[index].bytes <= least);
            if packing.bytes < best.bytes {
                best = packing;
            }
        }
    }
    best
}

/// For each item, those that are live with it, unless there are too many.
fn neighbours(count: usize, events: &[Event]) -> Option<Vec<Vec<usize>>> {
    let mut neighbours = vec![Vec::new(); count];
    let mut live = BTreeSet::<usize>::new();
    let mut budget = FEW_PAIRS.max(count * MOST_NEIGHBOURS);
    for &event in events {
        let index = match event {
            Event::Allocate(index) => index,
            Event::Free(index) => {
                live.remove(&index);
                continue;
            }
        };
        budget = budget.checked_sub(live.len())?;
        for &other in &live {
            neighbours[index].push(other);
            neighbours[other].push(index);
        }
        live.insert(index);
    }
    Some(neighbours)
}

/// Puts each item, in `order`, at the lowest offset that its neighbours leave free.
fn lowest_first(items: &[Item], order: &[usize], neighbours: &[Vec<usize>]) -> Packing {
    let mut offsets = vec![None; items.len()];
    let mut taken: Vec<(u64, u64)> = Vec::new();
    for &index in order {
        taken.clear();
        taken.extend(
            neighbours[index].iter().filter_map(|&other| Some((offsets[other]?, items[other].bytes))),
        );
        taken.sort_unstable();
        let mut lowest = 0;
        for &(offset, bytes) in &taken {
            if lowest + items[index].bytes <= offset {
                break;
            }
            lowest = lowest.max(offset + bytes);
        }
        offsets[index] = Some(lowest);
    }
    Packing::new(items, offsets.into_iter().flatten().collect())
}

/// Serves the events as a best-fit allocator would.
fn best_fit(items: &[Item], events: impl Iterator<Item = Event>) -> Packing {
    let mut offsets = vec![0; items.len()];
    let mut heap = Heap::default();
    for event in events {
        match event {
            Event::Allocate(index) => offsets[index] = heap.take(items[index].bytes),
            Event::Free(index) => heap.give_back(offsets[index], items[index].bytes),
        }
    }
    Packing::new(items, offsets)
}

/// The gaps below `top`, above which all is free.
#[derive(Default)]
struct Heap {
    by_offset: BTreeMap<u64, u64>,
    by_size: BTreeSet<(u64, u64)>,
    top: u64,
}

impl Heap {
    /// The offset of `bytes` bytes, from the smallest gap that has them or else from the top.
    fn take(&mut self, bytes: u64) -> u64 {
        let Some(&(size, offset)) = self.by_size.range((bytes, 0)..).next() else {
            self.top += bytes;
            return self.top - bytes;
        };
        self.close(offset);
        if size > bytes {
            self.open(offset + bytes, size - bytes);
        }
        offset
    }

    /// Makes the bytes a gap, joined with the gaps on both sides.
    fn give_back(&mut self, mut offset: u64, bytes: u64) {
        let end = offset + bytes + self.close(offset + bytes);
        if let Some((&below, &size)) = self.by_offset.range(..offset).next_back()
            && below + size == offset
        {
            offset -= self.close(below);
        }
        if end == self.top { self.top = offset } else { self.open(offset, end - offset) }
    }

    fn open(&mut self, offset: u64, size: u64) {
        self.by_offset.insert(offset, size);
        self.by_size.insert((size, offset));
    }

    /// Removes the gap at `offset`, if there is one, and returns its size.
    fn close(&mut self, offset: u64) -> u64 {
        let size = self.by_offset.remove(&offset).unwrap_or(0);
        self.by_size.remove(&(size, offset));
        size
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_that_are_live_together_never_overlap() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut times = Vec::from_iter(0..2 * random.usize(1..30));
            random.shuffle(&mut times);
            let item = |ends: &[usize]| Item {
                life: ends[0].min(ends[1])..ends[0].max(ends[1]),
                bytes: random.u64(1..50),
            };
            let items: Vec<Item> = times.chunks(2).map(item).collect();
            for packing in [pack(&items), best_fit(&items, events(&items).into_iter())] {
                assert!(packing.bytes >= lower_bound(&items));
                let placed: Vec<_> = items.iter().zip(packing.offsets).collect();
                for (index, &(item, offset)) in placed.iter().enumerate() {
                    for &(other, start) in &placed[..index] {
                        let meet = item.life.start < other.life.end && other.life.start < item.life.end;
                        assert!(
                            !meet || offset + item.bytes <= start || start + other.bytes <= offset,
                            "seed {seed}"
                        );
                    }
                }
            }
        }
    }
}
