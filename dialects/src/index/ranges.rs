//! Ranges that are right for indices of 32 and of 64 bits.
//!
//! The range of an index holds its value on a 64-bit target, and the low halves of that range hold its value on a
//! 32-bit one. So each op is computed at both widths, and the wide range grows until it covers the narrow one.

use irdl_ir::prelude::*;

use super::fold::NARROW_WIDTH;
use super::{BinaryOp, CastOp, CmpOp, SizeOfOp};
use crate::arith::CmpIPredicate;
use crate::arith::evaluate::{INDEX_WIDTH, Reading, Side};

fn narrowed(index: IntegerRange) -> IntegerRange {
    Reading::Signed.resize_range(index, NARROW_WIDTH)
}

impl InferRanges for BinaryOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let lhs = ranges.of(self.lhs(ir))?;
        let rhs = ranges.of(self.rhs(ir))?;
        let mut wide = self.spec(ir).range(lhs, rhs);
        let narrow = self.spec(ir).range(narrowed(lhs), narrowed(rhs));
        if !narrowed(wide).includes(narrow) {
            wide = wide.union(Reading::Signed.resize_range(narrow, INDEX_WIDTH));
        }
        ranges.set(self.result(ir), wide);
        Some(())
    }

    fn equal_operand(self, ir: &Ir, ranges: &KnownRanges<'_>) -> Option<Value> {
        let lhs = ranges.of(self.lhs(ir))?;
        let rhs = ranges.of(self.rhs(ir))?;
        let side = self.spec(ir).unchanged_operand(lhs, rhs)?;
        if self.spec(ir).unchanged_operand(narrowed(lhs), narrowed(rhs)) != Some(side) {
            return None;
        }
        Some(if side == Side::Left { self.lhs(ir) } else { self.rhs(ir) })
    }
}

impl InferRanges for CmpOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let predicate = CmpIPredicate::from(self.pred(ir));
        let lhs = ranges.of(self.lhs(ir))?;
        let rhs = ranges.of(self.rhs(ir))?;
        let narrow = predicate.range(narrowed(lhs), narrowed(rhs));
        ranges.set(self.result(ir), predicate.range(lhs, rhs).union(narrow));
        Some(())
    }
}

impl InferRanges for CastOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let reading = *self.spec(ir);
        let input = ranges.of(self.input(ir))?;
        let ty = self.output_type(ir);
        let width = IntegerRange::of_type(ir, ty)?.width();
        let mut range = reading.resize_range(input, width);
        if !ty.is_index() {
            range = range.union(reading.resize_range(narrowed(input), width));
        }
        ranges.set(self.output(ir), range);
        Some(())
    }
}

impl InferRanges for SizeOfOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        ranges.set(
            self.result(ir),
            IntegerRange::wrapping(INDEX_WIDTH, NARROW_WIDTH.into(), INDEX_WIDTH.into()),
        );
        Some(())
    }
}
