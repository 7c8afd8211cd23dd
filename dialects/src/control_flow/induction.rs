//! What the bounds of a counted loop tell of its runs and of its induction variable.

use irdl_ir::prelude::*;

use crate::arith::evaluate::Reading;

/// Where control goes from `from`, in a loop that runs `body` this often.
pub(crate) fn known_flow(runs: TripCount, body: Region, from: Option<Region>) -> Option<FlowTarget> {
    match from {
        None if runs.least > 0 => Some(FlowTarget::Region(body)),
        None if runs.most == Some(0) => Some(FlowTarget::End),
        Some(_) if runs.most == Some(1) => Some(FlowTarget::End),
        _ => None,
    }
}

/// The range of a variable that counts from `lower` in positive steps, and stays below `upper`.
pub(crate) fn variable_range(
    reading: Reading,
    lower: IntegerRange,
    upper: IntegerRange,
    step: IntegerRange,
) -> IntegerRange {
    let (first, latest_start) = reading.bounds(lower);
    // Any range is right for a loop that never runs.
    let mut last = (reading.bounds(upper).1 - 1).max(first);
    let (shortest, longest) = reading.bounds(step);
    if first == latest_start && shortest == longest && shortest > 0 {
        last -= (last - first) % shortest;
    }
    IntegerRange::wrapping(lower.width(), first, last)
}
