//! A hash table from which the latest entries can be taken back.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::interner::widen;

/// An entry of a [`ScopedTable`], which knows its own hash.
pub trait Hashed {
    /// The hash under which the entry is found.
    fn hash(&self) -> u32;
}

/// A hash table for a walk through nested scopes: leaving one takes back what it has added.
///
/// The entries lie in the order of their insertion, and the table itself holds only their positions. So it is small, and
/// the recent entries, which such a walk asks for most, are in the cache.
///
/// ```
/// use irdl_ir::{Hashed, ScopedTable};
///
/// struct Number(u32);
///
/// impl Hashed for Number {
///     fn hash(&self) -> u32 {
///         self.0.wrapping_mul(0x9E37_79B9)
///     }
/// }
///
/// let mut table = ScopedTable::default();
/// let outside = table.len();
/// assert!(table.try_insert(Number(7), |known| known.0 == 7).is_ok());
/// assert!(table.try_insert(Number(7), |known| known.0 == 7).is_err());
/// table.truncate(outside);
/// assert!(table.find(Number(7).hash(), |known| known.0 == 7).is_none());
/// ```
pub struct ScopedTable<T> {
    entries: Vec<T>,
    positions: HashTable<u32>,
}

impl<T> std::fmt::Debug for ScopedTable<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("ScopedTable").finish_non_exhaustive()
    }
}

impl<T> Default for ScopedTable<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), positions: HashTable::new() }
    }
}

impl<T: Hashed> ScopedTable<T> {
    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Makes room for `count` more entries.
    pub fn reserve(&mut self, count: usize) {
        self.entries.reserve(count);
        if self.len() + count <= self.positions.capacity() {
            return;
        }
        // The table's own way to grow would read the entries in the order of their hashes, all over the memory.
        self.positions = HashTable::with_capacity(self.len() + count);
        let hash_at = |&position: &u32| widen(self.entries[position as usize].hash());
        for position in 0..self.entries.len() as u32 {
            self.positions.insert_unique(hash_at(&position), position, hash_at);
        }
    }

    /// The entry with this hash that `is_wanted` accepts.
    #[inline]
    pub fn find(&self, hash: u32, is_wanted: impl Fn(&T) -> bool) -> Option<&T> {
        let entry = |&position: &u32| &self.entries[position as usize];
        self.positions.find(widen(hash), |position| is_wanted(entry(position))).map(entry)
    }

    /// Adds an entry, unless there is one with its hash that `is_equal` accepts. That one is then the error.
    #[inline]
    pub fn try_insert(&mut self, new: T, is_equal: impl Fn(&T) -> bool) -> Result<(), &mut T> {
        if self.len() == self.positions.capacity() {
            self.reserve(self.len().max(8));
        }
        let entries = &mut self.entries;
        let is_equal = |&position: &u32| is_equal(&entries[position as usize]);
        let hash_at = |&position: &u32| widen(entries[position as usize].hash());
        match self.positions.entry(widen(new.hash()), is_equal, hash_at) {
            Entry::Occupied(known) => Err(&mut entries[*known.get() as usize]),
            Entry::Vacant(place) => {
                place.insert(u32::try_from(entries.len()).expect("a table has fewer than 2^32 entries"));
                entries.push(new);
                Ok(())
            }
        }
    }

    /// Keeps only the first `count` entries that were added.
    pub fn truncate(&mut self, count: usize) {
        if count >= self.len() {
            return;
        }
        if count == 0 && self.entries.len() > self.positions.capacity() / 8 {
            // That is far quicker than removing each entry.
            self.entries.clear();
            return self.positions.clear();
        }
        for (entry, position) in self.entries.drain(count..).zip(count as u32..) {
            if let Ok(place) = self.positions.find_entry(widen(entry.hash()), |&known| known == position) {
                place.remove();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Hashed, ScopedTable};

    /// Many numbers share a hash.
    impl Hashed for u32 {
        fn hash(&self) -> u32 {
            (self / 3).wrapping_mul(0x9E37_79B9)
        }
    }

    #[test]
    fn agrees_with_a_plain_list() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut table = ScopedTable::default();
        let mut plain = Vec::new();
        for _ in 0..5000 {
            let number = random.u32(..500);
            let is_new = !plain.contains(&number);
            assert_eq!(table.find(number.hash(), |&known| known == number).is_none(), is_new);
            assert_eq!(table.try_insert(number, |&known| known == number).is_ok(), is_new);
            plain.extend(is_new.then_some(number));
            if random.usize(..100) == 0 {
                let count = random.usize(..plain.len() + 3) * random.usize(..2);
                table.truncate(count);
                plain.truncate(count);
            }
            assert_eq!(table.len(), plain.len());
        }
    }
}
