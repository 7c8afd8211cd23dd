//! How an op bounds the integers that it computes.

use irdl_macros::irdl_interface;

use crate::interfaces::IntegerRange;
use crate::storage::{Ir, Value};
use crate::support::{List, brief_debug};

/// An op that can bound its results, or the arguments of its regions, from the ranges of its operands.
#[irdl_interface]
pub trait InferRanges {
    /// Sets the ranges that it can tell. They need not cover poison, or runs whose behaviour is undefined.
    ///
    /// The result is there only so that `?` can end the method early.
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()>;

    /// The operand that the op's only result equals, for all operands in their ranges.
    fn equal_operand(self, _ir: &Ir, _ranges: &KnownRanges<'_>) -> Option<Value> {
        None
    }
}

/// The ranges that an op reads, and those that it has set.
pub struct KnownRanges<'a> {
    lookup: &'a dyn Fn(Value) -> Option<IntegerRange>,
    inferred: List<(Value, IntegerRange)>,
}

brief_debug!(KnownRanges<'_> { inferred });

impl<'a> KnownRanges<'a> {
    /// Ranges that `lookup` gives.
    pub fn new(lookup: &'a dyn Fn(Value) -> Option<IntegerRange>) -> Self {
        Self { lookup, inferred: List::new() }
    }

    /// The range of an operand. It has none if its [type](IntegerRange::of_type) has none.
    pub fn of(&self, value: Value) -> Option<IntegerRange> {
        (self.lookup)(value)
    }

    /// States the range of a result, or of a region's argument.
    pub fn set(&mut self, value: Value, range: IntegerRange) {
        self.inferred.push((value, range));
    }

    /// All that was set.
    pub fn inferred(&self) -> &[(Value, IntegerRange)] {
        &self.inferred
    }
}
