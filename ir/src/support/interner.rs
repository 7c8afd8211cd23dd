//! Gives equal values one 32-bit id, so that comparing two types or attributes is comparing two numbers.
//!
//! ```text
//! intern(i32) = 1    intern(f32) = 2    intern(i32) = 1    get(2) = f32
//! ```
//!
//! Threads share an interner, and mostly take no lock. That rests on one invariant: a value is stored before its id is
//! given out, and is then never changed, moved or dropped.
//!
//! - `get` needs no lock, since whoever holds an id finds its value in place.
//! - `intern` first tries `recent`, a cache of ids by hash. An entry there is only a guess: it counts if the value behind
//!   it equals the one that is asked for. So threads may overwrite each other's entries freely.
//! - Otherwise `intern` locks the table of all values. Values are added only under that lock, so none gets two ids.
//!
//! Which id a value gets depends on the timing of the threads, so ids must never decide the order of any output.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

pub(crate) struct Interner<T> {
    /// The first values, which are the most used, are the quickest to reach.
    early: Box<[OnceLock<T>; EARLY]>,
    later: boxcar::Vec<T>,
    /// Each id with its value's hash, so that growing the table reads no value.
    table: Mutex<HashTable<(NonZeroU32, u32)>>,
    /// For each group of hashes, the id that was asked for last. The upper 32 bits hold that value's hash, so that a
    /// miss reads no value. 0 is an empty entry.
    recent: Box<[AtomicU64; RECENT]>,
    hasher: RandomState,
}

const EARLY: usize = 256;
const RECENT: usize = 2048;

/// The id of the value that was interned at `index`.
pub(crate) const fn id_at(index: usize) -> NonZeroU32 {
    assert!(index < u32::MAX as usize, "a context holds fewer than 2^32 values of each kind");
    NonZeroU32::MIN.saturating_add(index as u32)
}

/// An array that is made on the heap, and not copied there.
pub(crate) fn filled_with<T, const N: usize>(item: fn() -> T) -> Box<[T; N]> {
    let items: Box<[T]> = std::iter::repeat_with(item).take(N).collect();
    items.try_into().unwrap_or_else(|_| unreachable!("it has N items"))
}

/// The table takes its buckets from the low bits and its tags from the high ones.
pub(crate) fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<T: Hash + Eq> Interner<T> {
    /// An interner in which the n-th of `initial` has the id `id_at(n)`.
    pub(crate) fn new(initial: impl IntoIterator<Item = T>) -> Self {
        let interner = Self {
            early: filled_with(OnceLock::new),
            later: boxcar::Vec::new(),
            table: Mutex::default(),
            recent: filled_with(AtomicU64::default),
            hasher: RandomState::default(),
        };
        for value in initial {
            interner.intern(value);
        }
        interner
    }

    /// Makes room for `count` more values.
    pub(crate) fn reserve(&self, count: usize) {
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        table.reserve(count, |&(_, hash)| widen(hash));
    }

    pub(crate) fn intern(&self, value: T) -> NonZeroU32 {
        let hash = self.hasher.hash_one(&value) as u32;
        let recent = &self.recent[hash as usize % RECENT];
        // This pairs with the store below: a thread that sees an id also sees its value.
        let entry = recent.load(Ordering::Acquire);
        let entry_hash = (entry >> 32) as u32;
        if let Some(id) = NonZeroU32::new(entry as u32)
            && entry_hash == hash
            && *self.get(id) == value
        {
            return id;
        }
        let id = self.find_or_add(hash, value);
        recent.store(u64::from(hash) << 32 | u64::from(id.get()), Ordering::Release);
        id
    }

    fn find_or_add(&self, hash: u32, value: T) -> NonZeroU32 {
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        let index = table.len();
        let is_equal = |&(id, other): &(NonZeroU32, u32)| other == hash && *self.get(id) == value;
        let place = match table.entry(widen(hash), is_equal, |&(_, hash)| widen(hash)) {
            Entry::Occupied(known) => return known.get().0,
            Entry::Vacant(place) => place,
        };
        match self.early.get(index) {
            Some(slot) => _ = slot.set(value),
            None => _ = self.later.push(value),
        }
        place.insert((id_at(index), hash));
        id_at(index)
    }

    #[inline]
    pub(crate) fn get(&self, id: NonZeroU32) -> &T {
        let index = id.get() as usize - 1;
        let value = match self.early.get(index) {
            Some(slot) => slot.get(),
            None => self.get_later(index),
        };
        value.expect("a handle is used only with the context that made it")
    }

    fn get_later(&self, index: usize) -> Option<&T> {
        self.later.get(index - EARLY)
    }
}
