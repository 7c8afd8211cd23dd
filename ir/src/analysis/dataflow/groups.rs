//! Many short lists in little memory. A graph has several for each op, and most of them are empty.

/// A list of numbers for each key from 0 on, which does not change.
#[derive(Default)]
pub(super) struct Groups {
    /// Where each list starts in `items`, and where the last one ends.
    starts: Vec<u32>,
    items: Vec<usize>,
}

impl Groups {
    /// Puts each item in the list of its key, and keeps their order.
    pub fn new(
        key_count: usize,
        keys_and_items: impl DoubleEndedIterator<Item = (usize, usize)> + Clone,
    ) -> Self {
        // These are first the ends of the lists, which are then filled backwards.
        let mut starts = vec![0u32; key_count + 1];
        for (key, _) in keys_and_items.clone() {
            starts[key] += 1;
        }
        for key in 1..=key_count {
            starts[key] += starts[key - 1];
        }
        let mut items = vec![0; starts[key_count] as usize];
        for (key, item) in keys_and_items.rev() {
            starts[key] -= 1;
            items[starts[key] as usize] = item;
        }
        Self { starts, items }
    }

    #[inline]
    pub fn of(&self, key: usize) -> &[usize] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}

/// For each slot, the nodes that have read its present fact, or wait for its first.
pub(super) struct Readers {
    /// For each slot, the latest of its entries. They are counted from 1, so that 0 ends a list.
    latest: Vec<u32>,
    /// A node, and the entry before it.
    entries: Vec<(u32, u32)>,
}

impl Readers {
    pub fn new(slot_count: usize) -> Self {
        Self { latest: vec![0; slot_count], entries: Vec::new() }
    }

    #[inline]
    pub fn add(&mut self, slot: usize, node: usize) {
        self.entries.push((node as u32, self.latest[slot]));
        self.latest[slot] = self.entries.len() as u32;
    }

    /// Gives the readers of a slot, and forgets them.
    #[inline]
    pub fn take(&mut self, slot: usize) -> impl Iterator<Item = usize> {
        let mut next = std::mem::take(&mut self.latest[slot]);
        let entries = &self.entries;
        std::iter::from_fn(move || {
            let (node, earlier) = entries[next.checked_sub(1)? as usize];
            next = earlier;
            Some(node as usize)
        })
    }
}
