//! Giving each value a name that is valid, and unique among those that it can see.

use std::fmt::{Display, Write};
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::*;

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
    /// The names that are visible where numbering has got to, as a set and in order.
    pub(super) visible: HashTable<Visible>,
    pub(super) visible_order: Vec<Visible>,
    pub(super) next: Counters,
}

#[derive(Clone, Copy)]
pub(super) struct Visible {
    text: Text,
    hash: u64,
}

impl Namer {
    /// Suggests a name for a value that has none yet. It is changed as needed to be valid and unique.
    pub fn name(&mut self, value: Value, name: impl Display) {
        if self.values.contains(value) {
            return;
        }
        let start = self.text.len();
        let _ = write!(self.text, "{name}");
        self.sanitize(start);
        self.claim(value, start);
    }

    /// Gives `value` the name that the text ends with, from `start` on, or that with a suffix.
    fn claim(&mut self, value: Value, start: usize) {
        let plain_end = self.text.len();
        while self.text.len() > start {
            let all = &self.text;
            let name = &self.text[start..];
            let is_same = |known: &Visible| known.text.of(all) == name;
            let text = Text { start: start as u32, len: name.len() as u32 };
            let visible = Visible { text, hash: FixedState::default().hash_one(name) };
            if let Entry::Vacant(entry) = self.visible.entry(visible.hash, is_same, |known| known.hash) {
                entry.insert(visible);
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
        let start = self.text.len();
        self.text.push_str("arg");
        self.text.push_str(itoa::Buffer::new().format(self.next.argument));
        self.next.argument += 1;
        self.claim(argument, start);
    }

    fn sanitize(&mut self, start: usize) {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'.' | b'_' | b'-');
        if !self.text[start..].bytes().all(is_allowed) {
            for byte in self.text.split_off(start).bytes() {
                let _ = match byte {
                    b' ' => write!(self.text, "_"),
                    _ if is_allowed(byte) => write!(self.text, "{}", char::from(byte)),
                    _ => write!(self.text, "{byte:X}"),
                };
            }
        }
        if self.text[start..].starts_with(|first: char| first.is_ascii_digit()) {
            self.text.insert(start, '_');
        }
    }

    pub(super) fn number(&mut self, value: Value) {
        if !self.values.contains(value) {
            self.values.insert(value, Name::Number(self.next.value));
            self.next.value += 1;
        }
    }

    pub(super) fn forget_names_after(&mut self, count: usize) {
        for Visible { text, hash } in self.visible_order.drain(count..) {
            if let Ok(entry) = self.visible.find_entry(hash, |known| known.text.start == text.start) {
                entry.remove();
            }
        }
    }
}
