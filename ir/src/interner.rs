//! Gives equal values one 32-bit id. Reading a value by its id takes no lock.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::{Mutex, PoisonError};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

pub(crate) struct Interner<T> {
    values: boxcar::Vec<T>,
    /// Each id with its value's hash, so that growing the table reads no value.
    table: Mutex<HashTable<(NonZeroU32, u32)>>,
    hasher: RandomState,
}

/// The id of the value that was interned at `index`.
pub(crate) const fn id_at(index: usize) -> NonZeroU32 {
    assert!(index < u32::MAX as usize, "a context holds fewer than 2^32 values of each kind");
    NonZeroU32::MIN.saturating_add(index as u32)
}

/// The table takes its buckets from the low bits and its tags from the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<T: Hash + Eq> Interner<T> {
    /// An interner in which the n-th of `initial` has the id `id_at(n)`.
    pub(crate) fn new(initial: impl IntoIterator<Item = T>) -> Self {
        let interner =
            Self { values: boxcar::Vec::new(), table: Mutex::default(), hasher: RandomState::default() };
        for value in initial {
            interner.intern(value);
        }
        interner
    }

    pub(crate) fn intern(&self, value: T) -> NonZeroU32 {
        let hash = self.hasher.hash_one(&value) as u32;
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(id, _)) =
            table.find(widen(hash), |&(id, other)| other == hash && *self.get(id) == value)
        {
            return id;
        }
        let id = id_at(self.values.push(value));
        table.insert_unique(widen(hash), (id, hash), |&(_, hash)| widen(hash));
        id
    }

    #[inline]
    pub(crate) fn get(&self, id: NonZeroU32) -> &T {
        self.values.get(id.get() as usize - 1).expect("a handle is used only with the context that made it")
    }
}
