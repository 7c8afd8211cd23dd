//! The values in scope, by name. A function may have millions, so an entry is small and holds its hash.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::storage::Value;
use crate::support::interner::widen;

/// Each name stands for a first value and a number of neighbouring ones. Names are parts of one text.
pub(super) struct NameTable<'a> {
    text: &'a [u8],
    entries: HashTable<Definition>,
    hasher: RandomState,
}

struct Definition {
    hash: u32,
    start: u32,
    len: u32,
    first: Value,
    count: u32,
}

impl<'a> NameTable<'a> {
    pub fn new(text: &'a str) -> Self {
        // Enough for a small function.
        Self { text: text.as_bytes(), entries: HashTable::with_capacity(56), hasher: RandomState::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The hash of a name, and a test for its entry.
    #[inline(always)]
    fn key(&self, name: &'a str) -> (u32, impl Fn(&Definition) -> bool + use<'a>) {
        // Names such as `%120` to `%129` are used together, so they get neighbouring buckets. The last byte also goes
        // into the high bits, by which the table tells entries apart without reading them.
        let (&last, stem) = name.as_bytes().split_last().unwrap_or((&0, &[]));
        let mut hasher = self.hasher.build_hasher();
        hasher.write(stem);
        let hash = (hasher.finish() as u32).wrapping_add(u32::from(last) << 25 | u32::from(last));
        let text = self.text;
        (hash, move |it: &Definition| {
            it.hash == hash && text[it.start as usize..][..it.len as usize] == *name.as_bytes()
        })
    }

    #[inline]
    pub fn get(&self, name: &'a str) -> Option<(Value, u32)> {
        let (hash, is_named) = self.key(name);
        self.entries.find(widen(hash), is_named).map(|entry| (entry.first, entry.count))
    }

    /// Defines a name, or returns the value that has it already.
    #[inline]
    pub fn define(&mut self, name: &'a str, first: Value, count: u32) -> Result<(), Value> {
        let (hash, is_named) = self.key(name);
        let start = (name.as_ptr().addr() - self.text.as_ptr().addr()) as u32;
        let len = name.len() as u32;
        match self.entries.entry(widen(hash), is_named, |entry| widen(entry.hash)) {
            Entry::Vacant(entry) => entry.insert(Definition { hash, start, len, first, count }),
            Entry::Occupied(entry) => return Err(entry.get().first),
        };
        Ok(())
    }

    pub fn forget(&mut self, name: &'a str) {
        let (hash, is_named) = self.key(name);
        if let Ok(entry) = self.entries.find_entry(widen(hash), is_named) {
            entry.remove();
        }
    }
}
