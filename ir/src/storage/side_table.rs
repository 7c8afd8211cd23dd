//! Data about ops, values, blocks or regions that is kept outside the IR.

use std::marker::PhantomData;
use std::num::NonZeroU8;

use foldhash::HashMap;

use super::handles::{Handle, Id, UnitId};

/// A map from handles, stored as one vector per function.
///
/// It suits facts about most of a function, and may hold the function itself too. For a few keys a hash map is smaller.
pub struct SideTable<K, T> {
    /// The unit that was written last, which spares most accesses a lookup.
    current: (UnitId, Slots<T>),
    others: HashMap<UnitId, Slots<T>>,
    /// The only key of a unit that has no vector. A function is stored with its module, so a vector for it alone
    /// would be as long as the module, for each function.
    lone: Option<(Id, Slot<T>)>,
    key: PhantomData<K>,
}

/// Each item with the generation of its key, so that a new op in a reused slot does not inherit an entry.
type Slot<T> = Option<(NonZeroU8, T)>;
type Slots<T> = Vec<Slot<T>>;

/// From this many slots on, a vector grows in greater steps.
const LARGE: usize = 1 << 15;

impl<K: Handle, T> SideTable<K, T> {
    /// An empty table.
    pub fn new() -> Self {
        Self { current: (UnitId::TOP, Vec::new()), others: HashMap::default(), lone: None, key: PhantomData }
    }

    /// These two are kept out of line, so that the common case is short wherever it is inlined.
    #[inline(never)]
    fn other(&self, id: Id) -> Option<&Slot<T>> {
        match &self.lone {
            Some((key, slot)) if *key == id => Some(slot),
            _ => self.others.get(&id.unit())?.get(id.slot() as usize),
        }
    }

    #[inline(never)]
    fn other_mut(&mut self, id: Id) -> Option<&mut Slot<T>> {
        match &mut self.lone {
            Some((key, slot)) if *key == id => Some(slot),
            _ => self.others.get_mut(&id.unit())?.get_mut(id.slot() as usize),
        }
    }

    #[inline]
    fn slot_mut(&mut self, id: Id) -> Option<&mut Slot<T>> {
        let is_current = self.current.0 == id.unit();
        let slot = if is_current { self.current.1.get_mut(id.slot() as usize)? } else { self.other_mut(id)? };
        let (generation, _) = slot.as_ref()?;
        if generation.get() == id.generation() { Some(slot) } else { None }
    }

    /// The entry of `key`.
    #[inline]
    pub fn get(&self, key: K) -> Option<&T> {
        let id = key.id();
        let is_current = self.current.0 == id.unit();
        let slot = if is_current { self.current.1.get(id.slot() as usize)? } else { self.other(id)? };
        let (generation, item) = slot.as_ref()?;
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
        let entry = NonZeroU8::new(id.generation()).map(|generation| (generation, item));
        if self.current.0 == id.unit() && (id.slot() as usize) < self.current.1.len() {
            self.current.1[id.slot() as usize] = entry;
        } else {
            *self.new_slot(id) = entry;
        }
    }

    #[cold]
    fn new_slot(&mut self, id: Id) -> &mut Slot<T> {
        let has_vector = self.current.0 == id.unit() || self.others.contains_key(&id.unit());
        if !has_vector && self.lone.as_ref().is_none_or(|&(key, _)| key == id) {
            return &mut self.lone.insert((id, None)).1;
        }
        if let Some((key, entry)) = self.lone.take_if(|(key, _)| key.unit() == id.unit()) {
            self.make_room(key);
            self.current.1[key.slot() as usize] = entry;
        }
        self.make_room(id);
        &mut self.current.1[id.slot() as usize]
    }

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

#[cfg(test)]
mod tests {
    use std::num::NonZeroU8;

    use foldhash::HashMap;

    use super::SideTable;
    use crate::storage::Op;
    use crate::storage::handles::{Id, UnitId};

    fn op(unit: usize, slot: u32) -> Op {
        Op(Id::new(UnitId::new(unit), slot, NonZeroU8::MIN))
    }

    #[test]
    fn agrees_with_a_hash_map() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut table = SideTable::new();
            let mut plain = HashMap::default();
            for step in 0..40 {
                let key = op(random.usize(..4), 30 * random.u32(..3));
                match random.u8(..3) {
                    0 => assert_eq!(table.remove(key), plain.remove(&key)),
                    1 => assert_eq!(table.get(key), plain.get(&key)),
                    _ => {
                        table.insert(key, step);
                        plain.insert(key, step);
                    }
                }
            }
        }
    }

    #[test]
    fn a_function_costs_no_vector_for_its_module() {
        let mut table = SideTable::new();
        for key in [op(1, 100_000), op(2, 0), op(2, 1)] {
            table.insert(key, ());
        }
        assert!(table.contains(op(1, 100_000)));
        assert!(table.others.is_empty() && table.current.1.len() < 100);
    }
}
