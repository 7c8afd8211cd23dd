//! The folds and canonicalization patterns of `affine`.

pub(super) mod basis;
pub(super) mod control;
pub(super) mod indices;
pub(super) mod memory;
pub(super) mod round_trips;
