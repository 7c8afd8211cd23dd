//! The built-in traits of ops, in the form in which a definition and a unit keep them.

/// The built-in traits as bits, since the framework asks about them all the time.
#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Flags(u16);

impl Flags {
    pub const NONE: Self = Self(0);
    pub const TERMINATOR: Self = Self(1);
    pub(crate) const ISOLATED: Self = Self(1 << 1);
    pub(crate) const NO_EFFECTS: Self = Self(1 << 2);
    pub(crate) const SPECULATABLE: Self = Self(1 << 3);
    pub(crate) const RECURSIVE_EFFECTS: Self = Self(1 << 4);
    pub(crate) const NO_TERMINATOR: Self = Self(1 << 5);
    pub(crate) const GRAPH_REGIONS: Self = Self(1 << 6);
    pub(crate) const SYMBOL: Self = Self(1 << 7);
    pub(crate) const SYMBOL_TABLE: Self = Self(1 << 8);
    pub(crate) const CONSTANT: Self = Self(1 << 9);
    pub(crate) const COMMUTATIVE: Self = Self(1 << 10);
    pub(crate) const CONTEXT_FREE: Self = Self(1 << 11);
    pub(crate) const DEPENDS_ON_ENCLOSING: Self = Self(1 << 12);
    pub(crate) const VIEWS_MEMORY: Self = Self(1 << 13);
    pub(crate) const FREES_TENSORS: Self = Self(1 << 14);
    pub(crate) const ALTERS_NESTED: Self = Self(1 << 15);

    #[inline]
    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}
