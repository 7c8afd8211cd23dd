//! Data about ops, values, blocks or regions that is kept outside the IR.

use std::marker::PhantomData;

use foldhash::HashMap;

use super::handles::{Handle, UnitId};

/// A map from handles, stored as one vector per function.
///
/// It suits facts about most of a function. For a few keys a hash map is smaller.
pub struct SideTable<K, T> {
    units: HashMap<UnitId, Vec<Option<(u8, T)>>>,
    key: PhantomData<K>,
}

impl<K: Handle, T> SideTable<K, T> {
    /// An empty table.
    pub fn new() -> Self {
        Self { units: HashMap::default(), key: PhantomData }
    }

    /// The entry of `key`.
    #[inline]
    pub fn get(&self, key: K) -> Option<&T> {
        let id = key.id();
        let (generation, item) = self.units.get(&id.unit())?.get(id.slot as usize)?.as_ref()?;
        (*generation == id.generation()).then_some(item)
    }

    /// The entry of `key`, to change.
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut T> {
        let id = key.id();
        let (generation, item) = self.units.get_mut(&id.unit())?.get_mut(id.slot as usize)?.as_mut()?;
        (*generation == id.generation()).then_some(item)
    }

    /// Whether `key` has an entry.
    #[inline]
    pub fn contains(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    /// Sets the entry of `key`.
    #[inline]
    pub fn insert(&mut self, key: K, item: T) {
        let id = key.id();
        let slots = self.units.entry(id.unit()).or_default();
        if slots.len() <= id.slot as usize {
            slots.resize_with(id.slot as usize + 1, || None);
        }
        slots[id.slot as usize] = Some((id.generation(), item));
    }

    /// Takes the entry of `key`.
    pub fn remove(&mut self, key: K) -> Option<T> {
        let id = key.id();
        let slot = self.units.get_mut(&id.unit())?.get_mut(id.slot as usize)?;
        slot.take_if(|(generation, _)| *generation == id.generation()).map(|(_, item)| item)
    }
}

impl<K: Handle, T> Default for SideTable<K, T> {
    fn default() -> Self {
        Self::new()
    }
}
