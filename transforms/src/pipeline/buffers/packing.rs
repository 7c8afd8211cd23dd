//! Gives offsets to items so that no two that are live together overlap, in few bytes and near-linear time.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The greedy orders look at each pair of items that are live together, so they are left out if there are more
/// than this many for each item.
const MOST_NEIGHBOURS: usize = 32;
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

/// The item of each birth and death, in order. Each item is listed twice.
fn events(items: &[Item]) -> Vec<(usize, bool)> {
    let ends = items
        .iter()
        .enumerate()
        .flat_map(|(index, it)| [(it.life.start, index, true), (it.life.end, index, false)]);
    let mut ends: Vec<_> = ends.collect();
    ends.sort_unstable();
    ends.into_iter().map(|(_, index, is_birth)| (index, is_birth)).collect()
}

/// The most bytes that are live at once, which no packing can go below.
pub(super) fn lower_bound(items: &[Item]) -> u64 {
    let live = events(items).into_iter().scan(0, |live, (index, is_birth)| {
        *live = if is_birth { *live + items[index].bytes } else { *live - items[index].bytes };
        Some(*live)
    });
    live.max().unwrap_or(0)
}

/// The best of a few packings.
pub(crate) fn pack(items: &[Item]) -> Packing {
    let events = events(items);
    let least = lower_bound(items);
    let backwards = events.iter().rev().map(|&(index, is_birth)| (index, !is_birth));
    let [forwards, backwards] = [in_time(items, events.iter().copied()), in_time(items, backwards)];
    let mut best = if backwards.bytes < forwards.bytes { backwards } else { forwards };
    let Some(neighbours) = (best.bytes > least).then(|| neighbours(items.len(), &events)).flatten() else {
        return best;
    };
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
            // Those that stick out go first next time.
            order.sort_by_key(|&index| packing.offsets[index] + items[index].bytes <= least);
            best = if packing.bytes < best.bytes { packing } else { best };
        }
    }
    best
}

/// How often each greedy order is tried.
const RETRIES: usize = 6;

/// For each item, those that are live with it, unless there are too many.
fn neighbours(count: usize, events: &[(usize, bool)]) -> Option<Vec<Vec<usize>>> {
    let mut neighbours = vec![Vec::new(); count];
    let mut live = BTreeSet::<usize>::new();
    let mut budget = FEW_PAIRS.max(count * MOST_NEIGHBOURS);
    for &(index, is_birth) in events {
        if !is_birth {
            live.remove(&index);
            continue;
        }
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
    let mut taken = Vec::new();
    for &index in order {
        taken.clear();
        taken.extend(
            neighbours[index].iter().filter_map(|&other| Some((offsets[other]?, items[other].bytes))),
        );
        taken.sort_unstable();
        let skip = |lowest: u64, &(offset, bytes): &(u64, u64)| {
            if lowest + items[index].bytes <= offset { lowest } else { lowest.max(offset + bytes) }
        };
        offsets[index] = Some(taken.iter().fold(0, skip));
    }
    Packing::new(items, offsets.into_iter().flatten().collect())
}

/// Serves the events as a best-fit allocator would.
fn in_time(items: &[Item], events: impl Iterator<Item = (usize, bool)>) -> Packing {
    let mut offsets = vec![0; items.len()];
    let mut heap = Heap::default();
    for (index, is_birth) in events {
        if is_birth {
            offsets[index] = heap.take(items[index].bytes);
        } else {
            heap.give_back(offsets[index], items[index].bytes);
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
            for packing in [pack(&items), in_time(&items, events(&items).into_iter())] {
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
