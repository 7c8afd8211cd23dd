//! The values in scope, by name. A function may have millions, so an entry is small, and holds a short name itself.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;

use crate::storage::Value;
use crate::support::{Hashed, ScopedTable};

/// Each name stands for a first value and a number of neighbouring ones. Names are parts of one text.
pub(super) struct NameTable<'a> {
    text: &'a [u8],
    entries: ScopedTable<Definition>,
    hasher: RandomState,
}

struct Definition {
    key: Key,
    first: Value,
    count: u32,
    hash: u32,
}

impl Hashed for Definition {
    #[inline]
    fn hash(&self) -> u32 {
        self.hash
    }
}

/// A name of up to eight bytes after its `%`, which are ASCII and not 0. For a longer name it is the highest bit, the
/// name's length, and its offset in the text.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key(u64);

impl Key {
    const IS_LONG: u64 = 1 << 63;

    #[inline(always)]
    fn new(text: &[u8], name: &str) -> Self {
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        let length = name.len() - 1;
        if length > 8 {
            return Self(Self::IS_LONG | (name.len() as u64) << 32 | start as u64);
        }
        // The last byte becomes the lowest.
        match text[start + 1..].first_chunk() {
            Some(&bytes) => Self(u64::from_be_bytes(bytes) >> (64 - 8 * length)),
            None => Self(name.bytes().skip(1).fold(0, |key, byte| key << 8 | u64::from(byte))),
        }
    }

    #[inline(always)]
    fn long_name(self, text: &[u8]) -> Option<&[u8]> {
        let length = (self.0 & !Self::IS_LONG) >> 32;
        if self.0 & Self::IS_LONG == 0 {
            None
        } else {
            Some(&text[self.0 as u32 as usize..][..length as usize])
        }
    }
}

impl<'a> NameTable<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut entries = ScopedTable::default();
        // Enough for a small function.
        entries.reserve(56);
        Self { text: text.as_bytes(), entries, hasher: RandomState::default() }
    }

    pub fn reserve(&mut self, count: usize) {
        self.entries.reserve(count);
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The key of a name, its hash, and a test for its entry.
    #[inline(always)]
    fn key(&self, name: &'a str) -> (Key, u32, impl Fn(&Definition) -> bool + use<'a>) {
        let text = self.text;
        let key = Key::new(text, name);
        let long_name = key.long_name(text);
        let (stem, last) = match long_name.and_then(<[u8]>::split_last) {
            Some((&last, stem)) => (self.hasher.hash_one(stem), last),
            None => (self.hasher.hash_one(key.0 >> 8), key.0 as u8),
        };
        // Names such as `%120` to `%129` are used together, so they get neighbouring buckets. The last byte also goes
        // into the high bits, by which the table tells entries apart without reading them.
        let hash = (stem as u32).wrapping_add(u32::from(last) << 25 | u32::from(last));
        let is_named = move |it: &Definition| {
            it.key == key || (long_name.is_some() && it.hash == hash && it.key.long_name(text) == long_name)
        };
        (key, hash, is_named)
    }

    #[inline(always)]
    pub fn get(&self, name: &'a str) -> Option<(Value, u32)> {
        let (_, hash, is_named) = self.key(name);
        self.entries.find(hash, is_named).map(|entry| (entry.first, entry.count))
    }

    /// Defines a name, or returns the value that has it already.
    #[inline]
    pub fn define(&mut self, name: &'a str, first: Value, count: u32) -> Result<(), Value> {
        let (key, hash, is_named) = self.key(name);
        self.entries.try_insert(Definition { key, first, count, hash }, is_named).map_err(|known| known.first)
    }

    /// Forgets all but the first `count` names.
    pub fn truncate(&mut self, count: usize) {
        self.entries.truncate(count);
    }
}
