//! Vectors that hand out runs of slots and take them back.
//!
//! A freed run is reused only whole, for a run of the same length. So nothing is ever moved, and a slot's number stays
//! valid for as long as its item lives.
//!
//! Reuse would let the handle of an erased op reach a new one. An [`Arena`] therefore keeps a *generation* for each slot,
//! which grows when the slot is freed. A handle holds the generation at which it was issued, and counts only while the two
//! agree. A generation never comes back, since a slot is retired before its counter would wrap.

use std::num::NonZeroU8;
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
        if index < self.len as usize { self.start + index as u32 } else { past_the_end(index, self.len) }
    }
}

#[derive(Clone)]
pub(super) struct Pool<T> {
    items: Vec<T>,
    /// A function that is never changed has none.
    freed: Option<Box<FreedRuns>>,
}

/// Longer runs are too rare to be worth matching up again.
const LONGEST_REUSED_RUN: usize = 11;

/// A stack of freed runs for each length. The stacks are linked lists through one vector of entries.
#[derive(Clone)]
struct FreedRuns {
    /// Where each run starts, with the entry of the one of the same length that was freed before it.
    entries: Vec<(u32, Link)>,
    /// For each length, the top of its stack. No run is empty, so the stack at [`Self::SPARE`] holds unused entries.
    last: [Link; LONGEST_REUSED_RUN + 1],
}

impl FreedRuns {
    const SPARE: usize = 0;

    #[inline]
    fn take(&mut self, len: usize) -> Option<u32> {
        let entry = self.last.get(len)?.get()?;
        let (start, earlier) = &mut self.entries[entry as usize];
        self.last[len] = std::mem::replace(earlier, self.last[Self::SPARE]);
        self.last[Self::SPARE] = Link::to(entry);
        Some(*start)
    }

    #[inline(always)]
    fn add(&mut self, run: Run) {
        let len = run.len as usize;
        let freed = (run.start, self.last[len]);
        let entry = match self.last[Self::SPARE].get() {
            Some(spare) => {
                let (_, next_spare) = std::mem::replace(&mut self.entries[spare as usize], freed);
                self.last[Self::SPARE] = next_spare;
                spare
            }
            None => {
                self.entries.push(freed);
                self.entries.len() as u32 - 1
            }
        };
        self.last[len] = Link::to(entry);
    }
}

impl<T> Pool<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), freed: None }
    }

    /// The number of slots, in use or not.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Makes room for `count` more slots.
    pub fn reserve(&mut self, count: usize) {
        self.items.reserve_exact(count);
    }

    /// Gives back the room for more slots, if that is much.
    pub fn trim(&mut self) {
        if self.items.capacity() - self.items.len() > self.items.len() / 8 + 4 {
            // An allocator may shrink a block in place, and keep the rest of it unused.
            let mut exact = Vec::with_capacity(self.items.len());
            exact.append(&mut self.items);
            self.items = exact;
        }
    }

    /// Reads a part of an item in each line of the cache that the pool covers.
    #[inline]
    pub fn load(&self, part: impl Fn(&T) -> u32) {
        const LINE_BYTES: usize = 64;
        let items = self.items.iter().step_by((LINE_BYTES / size_of::<T>()).max(1));
        std::hint::black_box(items.fold(0, |all, item| all ^ part(item)));
    }

    /// Stores `items` in neighbouring slots. `fresh` makes a new slot's contents, and `reuse` fills a freed one.
    #[inline]
    fn allocate_with<U>(
        &mut self,
        items: impl ExactSizeIterator<Item = U>,
        fresh: impl Fn(U) -> T,
        reuse: impl Fn(&mut T, U),
    ) -> Run {
        let len = items.len();
        if len == 0 {
            return Run::default();
        }
        if let Some(start) = self.freed.as_mut().and_then(|freed| freed.take(len)) {
            self.items[start as usize..].iter_mut().zip(items).for_each(|(slot, item)| reuse(slot, item));
            return Run { start, len: len as u32 };
        }
        let start = self.items.len();
        if start + len > self.items.capacity() {
            self.grow(len);
        }
        items.for_each(|item| self.items.push(fresh(item)));
        Run { start: start as u32, len: len as u32 }
    }

    #[inline]
    pub fn allocate(&mut self, items: impl ExactSizeIterator<Item = T>) -> Run {
        self.allocate_with(items, |item| item, |slot, item| *slot = item)
    }

    /// A program may have a hundred thousand small functions, so those get little room to spare. A large function gets
    /// plenty, since room of that size takes no memory until it is used.
    #[cold]
    fn grow(&mut self, needed: usize) {
        let len = self.items.len();
        assert!(len + needed < (u32::MAX / 2) as usize, "one function holds fewer than 2^31 items of a kind");
        self.items.reserve_exact(needed.max(match len {
            0 => (128 / size_of::<T>()).max(3),
            1..16 => len + 6,
            16..1024 => len / 2,
            16_384..1_048_576 => 3 * len,
            _ => len,
        }));
    }

    #[inline]
    pub fn free(&mut self, run: Run) {
        if (1..=LONGEST_REUSED_RUN).contains(&(run.len as usize)) {
            let none = || Box::new(FreedRuns { entries: Vec::with_capacity(8), last: [Link::NONE; _] });
            self.freed.get_or_insert_with(none).add(run);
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
#[derive(Clone)]
pub(super) struct Arena<T>(Pool<(NonZeroU8, T)>);

impl<T> Arena<T> {
    pub fn new() -> Self {
        Self(Pool::new())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn reserve(&mut self, count: usize) {
        self.0.reserve(count);
    }

    pub fn trim(&mut self) {
        self.0.trim();
    }

    #[inline]
    pub fn load(&self, part: impl Fn(&T) -> u32) {
        self.0.load(|(_, item)| part(item));
    }

    #[inline]
    pub fn allocate(&mut self, items: impl ExactSizeIterator<Item = T>) -> Run {
        self.0.allocate_with(items, |item| (NonZeroU8::MIN, item), |slot, item| slot.1 = item)
    }

    #[inline]
    pub fn insert(&mut self, item: T) -> u32 {
        self.allocate(std::iter::once(item)).start
    }

    /// A slot whose generation would wrap is retired instead of reused.
    #[inline]
    pub fn free(&mut self, run: Run) {
        let mut retired = false;
        for slot in run.slots() {
            let generation = &mut self.0[slot].0;
            *generation = generation.saturating_add(1);
            retired |= *generation == NonZeroU8::MAX;
        }
        if !retired {
            self.0.free(run);
        }
    }

    pub fn remove(&mut self, slot: u32) {
        self.free(Run { start: slot, len: 1 });
    }

    #[inline]
    pub fn generation(&self, slot: u32) -> NonZeroU8 {
        self.0[slot].0
    }

    #[inline]
    pub fn holds(&self, id: Id) -> bool {
        self.0.items.get(id.slot() as usize).is_some_and(|slot| slot.0.get() == id.generation())
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn get(&self, id: Id) -> &T {
        if self.holds(id) { &self[id.slot()] } else { stale() }
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn get_mut(&mut self, id: Id) -> &mut T {
        if self.holds(id) { &mut self[id.slot()] } else { stale() }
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

/// Only a debug build reports the caller's line. A location for each call of an accessor would slow the tool's start.
#[cold]
#[cfg_attr(debug_assertions, track_caller)]
pub(super) fn stale() -> ! {
    panic!(
        "a handle is used after its op, value, block or region was erased, or from the work on another function"
    )
}

#[cold]
fn past_the_end(index: usize, len: u32) -> ! {
    panic!("index {index} is past the end of a list of {len}")
}
