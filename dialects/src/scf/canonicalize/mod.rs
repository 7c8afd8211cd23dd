//! The canonicalization patterns of `scf`.

pub(super) mod carried;
pub(super) mod counted;
pub(super) mod foralls;
pub(super) mod ifs;
pub(super) mod inline;
pub(super) mod whiles;
