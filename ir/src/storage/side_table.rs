//! Data about ops, values, blocks or regions that is kept outside the IR.

use std::marker::PhantomData;
use std::num::NonZeroU8;

use foldhash::HashMap;

use super::handles::{Handle, Id, UnitId};

/// A map from handles, stored as one vector per function.
///
/// It suits facts about most of a function. For a few keys a hash map is smaller.
pub struct SideTable<K, T> {
    /// The unit that was written last, which spares most accesses a lookup.
    current: (UnitId, Slots<T>),
    others: HashMap<UnitId, Slots<T>>,
    key: PhantomData<K>,
}

/// Each item with the generation of its key, so that a new op in a reused slot does not inherit an entry.
type Slots<T> = Vec<Option<(NonZeroU8, T)>>;

/// From this many slots on, a vector grows in greater steps.
const LARGE: usize = 1 << 15;

impl<K: Handle, T> SideTable<K, T> {
    /// An empty table.
    pub fn new() -> Self {
        Self { current: (UnitId::TOP, Vec::new()), others: HashMap::default(), key: PhantomData }
    }

    /// These two are kept out of line, so that the common case is short wherever it is inlined.
    #[inline(never)]
    fn other(&self, unit: UnitId) -> Option<&Slots<T>> {
        self.others.get(&unit)
    }

    #[inline(never)]
    fn other_mut(&mut self, unit: UnitId) -> Option<&mut Slots<T>> {
        self.others.get_mut(&unit)
    }

    #[inline]
    fn slot_mut(&mut self, id: Id) -> Option<&mut Option<(NonZeroU8, T)>> {
        let slots =
            if self.current.0 == id.unit() { &mut self.current.1 } else { self.other_mut(id.unit())? };
        let slot = slots.get_mut(id.slot() as usize)?;
        let (generation, _) = slot.as_ref()?;
        if generation.get() == id.generation() { Some(slot) } else { None }
    }

    /// The entry of `key`.
    #[inline]
    pub fn get(&self, key: K) -> Option<&T> {
        let id = key.id();
        let slots = if self.current.0 == id.unit() { &self.current.1 } else { self.other(id.unit())? };
        let (generation, item) = slots.get(id.slot() as usize)?.as_ref()?;
        (generation.get() == id.generation()).then_some(item)
    }

    /// The entry of `key`, to change.
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut T> {
        self.slot_mut(key.id())?.as_mut().map(|(_, item)| item)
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
        if self.current.0 != id.unit() || self.current.1.len() <= id.slot() as usize {
            self.make_room(id);
        }
        self.current.1[id.slot() as usize] =
            NonZeroU8::new(id.generation()).map(|generation| (generation, item));
    }

    #[cold]
    fn make_room(&mut self, id: Id) {
        if self.current.0 != id.unit() {
            let slots = self.others.remove(&id.unit()).unwrap_or_default();
            let (old_unit, old_slots) = std::mem::replace(&mut self.current, (id.unit(), slots));
            if !old_slots.is_empty() {
                self.others.insert(old_unit, old_slots);
            }
        }
        let slots = &mut self.current.1;
        let needed = (id.slot() as usize + 1).next_multiple_of(32);
        if needed > slots.capacity() && needed >= LARGE {
            // Room of this size takes no memory until it is used, while each old copy does.
            slots.reserve(7 * needed);
        }
        if needed > slots.len() {
            slots.resize_with(needed, || None);
        }
    }

    /// Takes the entry of `key`.
    #[inline]
    pub fn remove(&mut self, key: K) -> Option<T> {
        self.slot_mut(key.id())?.take().map(|(_, item)| item)
    }
}

impl<K: Handle, T> Default for SideTable<K, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, T> std::fmt::Debug for SideTable<K, T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("SideTable").finish_non_exhaustive()
    }
}
