//! What the compiler can tell of the things that satisfy a constraint.
//!
//! Each constraint states which classes of builtin type it may accept, and the range of one number: a scalar's width, a
//! shaped type's rank, an integer property's value, or a count.
//!
//! ```text
//! AnyInteger + AnyFloat     {integer} and {float} share no class
//! Rank<2> + Rank<3>         2..=2 and 3..=3 share no number
//! ```
//!
//! The invariant is that this set holds *at least* all that the constraint accepts. So a declaration is refused only if it
//! is sure to be wrong, and a constraint that says nothing admits everything.

/// A set that holds all that satisfies a constraint, and perhaps more.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Admissible {
    classes: u16,
    pub(super) least: i64,
    most: i64,
}

impl Admissible {
    pub(super) const ALL: Self = Self::classes(u16::MAX);
    pub(super) const NOTHING: Self = Self::classes(0);
    pub(super) const INDEX: Self = Self::classes(1);
    pub(super) const INTEGER: Self = Self::classes(1 << 1);
    pub(super) const FLOAT: Self = Self::classes(1 << 2);
    pub(super) const COMPLEX: Self = Self::classes(1 << 3);
    pub(super) const TUPLE: Self = Self::classes(1 << 4);
    pub(super) const FUNCTION: Self = Self::classes(1 << 5);
    pub(super) const VECTOR: Self = Self::classes(1 << 6);
    pub(super) const RANKED_TENSOR: Self = Self::classes(1 << 7);
    pub(super) const UNRANKED_TENSOR: Self = Self::classes(1 << 8);
    pub(super) const RANKED_MEMREF: Self = Self::classes(1 << 9);
    pub(super) const UNRANKED_MEMREF: Self = Self::classes(1 << 10);
    /// The types that may have a rank, among which are those of dialects.
    pub(super) const RANKED: Self =
        Self::classes(1 << 11).or(Self::VECTOR).or(Self::RANKED_TENSOR).or(Self::RANKED_MEMREF);

    const fn classes(classes: u16) -> Self {
        Self { classes, least: i64::MIN, most: i64::MAX }
    }

    pub(super) const fn at_least(least: i64) -> Self {
        Self { least, ..Self::ALL }
    }

    pub(crate) const fn exactly(number: i64) -> Self {
        Self { least: number, most: number, ..Self::ALL }
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.classes == 0 || self.least > self.most
    }

    pub(crate) const fn and(self, other: Self) -> Self {
        Self {
            classes: self.classes & other.classes,
            least: if self.least > other.least { self.least } else { other.least },
            most: if self.most < other.most { self.most } else { other.most },
        }
    }

    pub(super) const fn or(self, other: Self) -> Self {
        Self {
            classes: self.classes | other.classes,
            least: if self.least < other.least { self.least } else { other.least },
            most: if self.most > other.most { self.most } else { other.most },
        }
    }

    /// This set, for something that holds a `part`. If there can be no such part, it is empty.
    pub(super) const fn holding(self, part: Self) -> Self {
        if part.is_empty() { Self::NOTHING } else { self }
    }
}
