//! What the nearest definitions tell of the range of a number.
//!
//! A lowering changes the program as it goes, so it cannot use the results of an analysis of the whole.

use irdl_ir::AnyInferRanges;
use irdl_ir::prelude::*;

/// How many definitions deep the search goes.
const DEPTH: usize = 4;

/// Only ops with this many operands or fewer are asked, so that a search takes bounded time.
const MOST_OPERANDS: usize = 4;

/// A range that holds `value`, if its type has ranges.
pub(super) fn nearby_range(value: Value, ir: &Ir) -> Option<IntegerRange> {
    range_within(value, ir, DEPTH)
}

fn range_within(value: Value, ir: &Ir, depth: usize) -> Option<IntegerRange> {
    if let Some(constant) = value.constant(ir) {
        return IntegerRange::of_constant(ir, constant);
    }
    let any = IntegerRange::of_type(ir, value.ty(ir))?;
    let owner = value.owner(ir).filter(|op| depth > 0 && op.operand_count(ir) <= MOST_OPERANDS);
    let Some(op) = owner.and_then(|op| op.cast::<AnyInferRanges>(ir)) else { return Some(any) };
    let of_operand = |operand: Value| range_within(operand, ir, depth - 1);
    let mut ranges = KnownRanges::new(&of_operand);
    op.infer_ranges(ir, &mut ranges);
    let found =
        ranges.inferred().iter().find(|(known, range)| *known == value && range.width() == any.width());
    Some(found.map_or(any, |&(_, range)| range))
}
