//! Lets `Or` and `And` take any number of constraints up to their limit, which Rust's generics cannot say directly.

use super::{Constraint, Subject};

/// What a parameter is when the declaration gives fewer constraints than there is room for.
pub struct Absent;

/// A constraint on what `Root` is about, or [`Absent`].
pub trait Further<Root>: 'static {
    /// Whether this is not [`Absent`].
    const IS_GIVEN: bool;

    /// The constraint. For [`Absent`] it is `Root`, which accepts everything.
    type Given: Constraint;
}

impl<Root: Subject> Further<Root> for Absent {
    const IS_GIVEN: bool = false;
    type Given = Root;
}

impl<Root, C: Constraint<Subject: Subject<Root = Root>>> Further<Root> for C {
    const IS_GIVEN: bool = true;
    type Given = C;
}
