//! Vectors that hand out runs of slots and take them back.

use std::ops::{Index, IndexMut, Range};

use super::handles::Id;

/// A stored reference to a slot of the same unit, or to nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link(u32);

impl Link {
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn to(slot: u32) -> Self {
        Self(slot)
    }

    #[inline]
    pub fn get(self) -> Option<u32> {
        (self != Self::NONE).then_some(self.0)
    }
}

/// Neighbouring slots.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub start: u32,
    pub len: u32,
}

impl Run {
    #[inline]
    pub fn slots(self) -> Range<u32> {
        self.start..self.start + self.len
    }

    #[inline]
    pub fn slot(self, index: usize) -> u32 {
        assert!(index < self.len as usize, "index {index} is past the end of a list of {}", self.len);
        self.start + index as u32
    }
}

pub(super) struct Pool<T> {
    items: Vec<T>,
    /// The starts of freed runs, by length.
    free: Vec<Vec<u32>>,
}

impl<T> Pool<T> {
    /// Longer runs are too rare to be worth matching up again.
    const LONGEST_REUSED_RUN: u32 = 64;

    pub fn new() -> Self {
        Self { items: Vec::new(), free: Vec::new() }
    }

    #[inline]
    fn allocate_with<U>(
        &mut self,
        items: impl ExactSizeIterator<Item = U>,
        fresh: impl Fn(U) -> T,
        reuse: impl Fn(&mut T, U),
    ) -> Run {
        let len = items.len();
        if let Some(start) = self.free.get_mut(len).and_then(Vec::pop) {
            self.items[start as usize..].iter_mut().zip(items).for_each(|(slot, item)| reuse(slot, item));
            return Run { start, len: len as u32 };
        }
        let start = self.items.len();
        assert!(start + len < u32::MAX as usize, "one function holds fewer than 2^32 items of a kind");
        self.items.extend(items.map(fresh));
        Run { start: start as u32, len: len as u32 }
    }

    #[inline]
    pub fn allocate(&mut self, items: impl ExactSizeIterator<Item = T>) -> Run {
        self.allocate_with(items, |item| item, |slot, item| *slot = item)
    }

    pub fn free(&mut self, run: Run) {
        if (1..=Self::LONGEST_REUSED_RUN).contains(&run.len) {
            let len = run.len as usize;
            if self.free.len() <= len {
                self.free.resize_with(len + 1, Vec::new);
            }
            self.free[len].push(run.start);
        }
    }

    #[inline]
    pub fn run(&self, run: Run) -> &[T] {
        &self.items[run.start as usize..][..run.len as usize]
    }
}

impl<T> Index<u32> for Pool<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: u32) -> &T {
        &self.items[slot as usize]
    }
}

impl<T> IndexMut<u32> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        &mut self.items[slot as usize]
    }
}

/// A pool whose slots count how often they were freed, so that stale handles can be told from live ones.
pub(super) struct Arena<T>(Pool<(u8, T)>);

impl<T> Arena<T> {
    pub fn new() -> Self {
        Self(Pool::new())
    }

    #[inline]
    pub fn allocate(&mut self, items: impl ExactSizeIterator<Item = T>) -> Run {
        self.0.allocate_with(items, |item| (1, item), |slot, item| slot.1 = item)
    }

    #[inline]
    pub fn insert(&mut self, item: T) -> u32 {
        self.allocate(std::iter::once(item)).start
    }

    /// A slot whose generation would wrap is retired instead of reused.
    pub fn free(&mut self, run: Run) {
        let mut retired = false;
        for slot in run.slots() {
            self.0[slot].0 += 1;
            retired |= self.0[slot].0 == u8::MAX;
        }
        if !retired {
            self.0.free(run);
        }
    }

    pub fn remove(&mut self, slot: u32) {
        self.free(Run { start: slot, len: 1 });
    }

    #[inline]
    pub fn generation(&self, slot: u32) -> u8 {
        self.0[slot].0
    }

    #[inline]
    pub fn holds(&self, id: Id) -> bool {
        self.0.items.get(id.slot as usize).is_some_and(|slot| slot.0 == id.generation())
    }

    #[inline]
    pub fn get(&self, id: Id) -> &T {
        if self.holds(id) { &self[id.slot] } else { stale() }
    }

    #[inline]
    pub fn get_mut(&mut self, id: Id) -> &mut T {
        if self.holds(id) { &mut self[id.slot] } else { stale() }
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: u32) -> &T {
        &self.0[slot].1
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        &mut self.0[slot].1
    }
}

#[cold]
pub(super) fn stale() -> ! {
    panic!("a handle is used after its op, value, block or region was erased")
}
