//! Giving each value a name that is valid, and unique among those that it can see.

use std::fmt::{Display, Write};
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::context::{Context, Location, LocationKind};
use crate::storage::{Ir, SideTable, Value};
use crate::support::brief_debug;
use crate::support::interner::widen;
use crate::text::lexer::is_in_suffix;

/// A stretch of [`Namer::text`].
#[derive(Clone, Copy)]
pub(super) struct Text {
    start: u32,
    len: u32,
}

impl Text {
    pub(super) fn of(self, text: &str) -> &str {
        &text[self.start as usize..][..self.len as usize]
    }
}

#[derive(Clone, Copy)]
pub(super) enum Name {
    Number(u32),
    /// `%arg` with this number.
    Argument(u32),
    Text(Text),
    /// One of several results that share a name: `%name#offset`.
    Member {
        group: u32,
        offset: u32,
    },
}

/// What a nested region starts from. Sibling regions may use the same names, as neither sees the other's.
#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    pub(super) value: u32,
    pub(super) argument: u32,
    conflict: u32,
}

/// Takes the names that an op suggests for its results or its regions' arguments.
pub struct Namer {
    pub(super) values: SideTable<Value, Name>,
    /// The name and size of each group of results.
    pub(super) groups: Vec<(Name, u32)>,
    pub(super) text: String,
    /// The names that are visible where numbering has got to, in order.
    pub(super) visible_order: Vec<VisibleName>,
    /// The positions there of those that are texts, by their hashes.
    visible: HashTable<u32>,
    /// Whether some name has started with `arg`. Until then, the name of an argument cannot clash, and is only a number.
    spells_arguments: bool,
    pub(super) next: Counters,
    /// The names that locations give to values that have none yet. They win over those that ops suggest.
    location_names: HashMap<Value, String>,
}

brief_debug!(Namer);

#[derive(Clone, Copy)]
pub(super) enum VisibleName {
    Text { text: Text, hash: u32 },
    Argument(u32),
}

impl Namer {
    pub(super) fn new(next: Counters) -> Self {
        // The capacities are enough for a small function.
        Self {
            values: SideTable::new(),
            groups: Vec::new(),
            text: String::with_capacity(256),
            visible: HashTable::with_capacity(28),
            visible_order: Vec::with_capacity(28),
            spells_arguments: false,
            next,
            location_names: HashMap::default(),
        }
    }

    /// Notes the name in the value's location, if there is one, to be used when the value's turn comes.
    pub(super) fn note_location_name(&mut self, ir: &Ir, value: Value) {
        if let Some(name) = first_name(ir, value.location(ir)) {
            self.location_names.insert(value, name);
        }
    }

    /// Gives `value` the name that was noted for it, and returns whether there is one.
    #[inline]
    fn use_location_name(&mut self, value: Value) -> bool {
        if self.location_names.is_empty() {
            return false;
        }
        let Some(name) = self.location_names.remove(&value) else { return false };
        self.name(value, name);
        true
    }

    /// Suggests a name for a value that has none yet. It is changed as needed to be valid and unique.
    pub fn name(&mut self, value: Value, name: impl Display) {
        if self.values.contains(value) || self.use_location_name(value) {
            return;
        }
        let start = self.text.len();
        let _ = write!(self.text, "{name}");
        self.sanitize(start);
        if !self.spells_arguments && self.text[start..].starts_with("arg") {
            let name = self.text.split_off(start);
            self.spell_arguments();
            return self.name(value, name);
        }
        self.claim(value, start);
    }

    /// Makes the names of the visible arguments texts like any other.
    fn spell_arguments(&mut self) {
        self.spells_arguments = true;
        for position in 0..self.visible_order.len() {
            if let VisibleName::Argument(number) = self.visible_order[position] {
                let start = self.push_argument_name(number);
                self.visible_order[position] =
                    self.make_visible(start, position).expect("no other name starts with `arg`");
            }
        }
    }

    /// Adds `arg` and the number to the text, and returns where they start.
    fn push_argument_name(&mut self, number: u32) -> usize {
        let start = self.text.len();
        self.text.push_str("arg");
        self.text.push_str(itoa::Buffer::new().format(number));
        start
    }

    /// Takes the name that the text ends with, from `start` on, unless it is visible already. The outcome must be put at
    /// `position` among the visible names.
    fn make_visible(&mut self, start: usize, position: usize) -> Option<VisibleName> {
        let name = &self.text[start..];
        let hash = FixedState::default().hash_one(name) as u32;
        let at = |&position: &u32| match self.visible_order[position as usize] {
            VisibleName::Text { text, hash } => (text, hash),
            VisibleName::Argument(_) => unreachable!("the table has only texts"),
        };
        let is_same = |known: &u32| at(known).1 == hash && at(known).0.of(&self.text) == name;
        let Entry::Vacant(entry) = self.visible.entry(widen(hash), is_same, |known| widen(at(known).1))
        else {
            return None;
        };
        entry.insert(position as u32);
        Some(VisibleName::Text { text: Text { start: start as u32, len: name.len() as u32 }, hash })
    }

    /// Gives `value` the name that the text ends with, from `start` on, or that with a suffix.
    fn claim(&mut self, value: Value, start: usize) {
        let plain_end = self.text.len();
        while self.text.len() > start {
            if let Some(visible @ VisibleName::Text { text, .. }) =
                self.make_visible(start, self.visible_order.len())
            {
                self.visible_order.push(visible);
                return self.values.insert(value, Name::Text(text));
            }
            self.text.truncate(plain_end);
            self.text.push('_');
            self.text.push_str(itoa::Buffer::new().format(self.next.conflict));
            self.next.conflict += 1;
        }
    }

    pub(super) fn name_argument(&mut self, argument: Value) {
        let number = self.next.argument;
        self.next.argument += 1;
        if self.use_location_name(argument) {
            return;
        }
        if self.spells_arguments {
            let start = self.push_argument_name(number);
            return self.claim(argument, start);
        }
        self.visible_order.push(VisibleName::Argument(number));
        self.values.insert(argument, Name::Argument(number));
    }

    fn sanitize(&mut self, start: usize) {
        if !self.text[start..].bytes().all(is_in_suffix) {
            for byte in self.text.split_off(start).bytes() {
                let _ = match byte {
                    b' ' => write!(self.text, "_"),
                    _ if is_in_suffix(byte) => write!(self.text, "{}", char::from(byte)),
                    _ => write!(self.text, "{byte:X}"),
                };
            }
        }
        if self.text[start..].starts_with(|first: char| first.is_ascii_digit()) {
            self.text.insert(start, '_');
        }
    }

    pub(super) fn number(&mut self, value: Value) {
        if !self.values.contains(value) && !self.use_location_name(value) {
            self.values.insert(value, Name::Number(self.next.value));
            self.next.value += 1;
        }
    }

    pub(super) fn forget_names_after(&mut self, count: usize) {
        for (name, position) in self.visible_order.drain(count..).zip(count as u32..) {
            if let VisibleName::Text { hash, .. } = name
                && let Ok(entry) = self.visible.find_entry(widen(hash), |&known| known == position)
            {
                entry.remove();
            }
        }
    }
}

/// The first name in a location, such as `total` in `loc(callsite("total" at "model.py":3:1))`.
fn first_name(cx: &Context, location: Location) -> Option<String> {
    if location.is_plain() {
        return None;
    }
    // Locations share their parts, so a plain walk could take exponential time.
    let mut seen = HashSet::default();
    let mut pending = vec![location.to_attribute(cx)];
    while let Some(location) = pending.pop() {
        if !seen.insert(location) {
            continue;
        }
        match location.kind(cx) {
            LocationKind::Name { name, .. } if name.as_bytes(cx).is_empty() => return None,
            LocationKind::Name { name, .. } => return Some(name.as_str(cx).into_owned()),
            LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
            LocationKind::Fused { parts, .. } => pending.extend(parts.iter().rev()),
            LocationKind::Unknown | LocationKind::File { .. } => {}
        }
    }
    None
}
