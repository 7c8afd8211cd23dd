//! Refuses to make an op, a type or an attribute that its dialect does not list, since its text could not be read.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::context::{Context, dialect_of};

/// One of the lists of `#[irdl_dialect]`.
#[derive(Clone, Copy)]
pub(crate) enum MemberList {
    Ops,
    Types,
    Attributes,
}

/// The addresses of the names that have passed. Where two fall on one slot, the later one is looked up each time.
pub(crate) struct KnownMembers(Box<[AtomicUsize; 509]>);

impl KnownMembers {
    pub fn new() -> Self {
        Self(crate::support::interner::filled_with(|| AtomicUsize::new(0)))
    }
}

impl Context {
    /// Panics if the context has the whole dialect of `name`, and that leaves `name` out.
    #[inline]
    #[track_caller]
    pub(crate) fn require_member(&self, name: &'static str, list: MemberList) {
        let address = name.as_ptr().addr();
        let slot = &self.known_members.0[address % self.known_members.0.len()];
        let known = slot.load(Ordering::Relaxed);
        if known != address {
            self.look_up_member(name, list);
            if known == 0 {
                slot.store(address, Ordering::Relaxed);
            }
        }
    }

    #[cold]
    #[track_caller]
    fn look_up_member(&self, name: &str, list: MemberList) {
        let (is_listed, option) = match list {
            MemberList::Ops => (self.op_definition(name).is_some(), "ops"),
            MemberList::Types => (self.registry.type_definition(name).is_some(), "types"),
            MemberList::Attributes => (self.registry.attribute_definition(name).is_some(), "attributes"),
        };
        let dialect = dialect_of(name);
        assert!(
            is_listed || !self.registry.has_dialect(dialect),
            "the dialect `{dialect}` does not list '{name}', so its text could not be read: add it to `{option}(...)` in the `#[irdl_dialect]`"
        );
    }
}
