//! Loops, and how often they run.

use irdl_macros::irdl_interface;

use crate::storage::Ir;

/// An op that may run its regions many times. An op in them means the same when it stands before the loop.
#[irdl_interface]
pub trait LoopLike {
    /// How often the first region runs, for each run of the op.
    fn trip_count(self, _ir: &Ir) -> TripCount {
        TripCount::UNKNOWN
    }
}

/// What is known of how often a loop runs.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct TripCount {
    /// It runs at least this often, unless its body stops the program.
    pub least: u64,
    /// It runs at most this often, if a limit is known.
    pub most: Option<u64>,
}

impl TripCount {
    /// Any number of runs.
    pub const UNKNOWN: Self = Self { least: 0, most: None };

    /// Any number of runs but none.
    pub const AT_LEAST_ONCE: Self = Self { least: 1, most: None };

    /// Exactly `count` runs.
    pub fn exactly(count: u64) -> Self {
        Self { least: count, most: Some(count) }
    }

    /// The runs from `lower` up to, but not including, `upper`. A step that is not positive tells nothing.
    pub fn of_range(lower: i64, upper: i64, step: i64) -> Self {
        if step <= 0 {
            return Self::UNKNOWN;
        }
        let distance = if lower < upper { upper.abs_diff(lower) } else { 0 };
        Self::exactly(distance.div_ceil(step.unsigned_abs()))
    }

    /// The number of runs, if it is known exactly.
    pub fn constant(self) -> Option<u64> {
        if self.most == Some(self.least) { self.most } else { None }
    }

    /// The runs of a loop that has both dimensions.
    #[must_use]
    pub fn times(self, other: Self) -> Self {
        let most = self.most.zip(other.most).and_then(|(own, other)| own.checked_mul(other));
        Self { least: self.least.saturating_mul(other.least), most }
    }
}
