//! The ranges of the integers that the ops compute.

use irdl_ir::prelude::*;

use super::evaluate::{IntegerOperation, Reading, Side};
use super::*;

impl InferRanges for WrappingBinaryOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let operation = *self.spec(ir);
        let lhs = ranges.of(self.lhs(ir))?;
        let rhs = ranges.of(self.rhs(ir))?;
        let mut range = operation.range(lhs, rhs);
        for (_, reading) in self.overflow_flags(ir).promises() {
            range = range.intersection(operation.range_without_wrapping(reading, lhs, rhs));
        }
        ranges.set(self.result(ir), range);
        Some(())
    }
}

impl InferRanges for TruncatingBinaryOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let range = self.spec(ir).range(ranges.of(self.lhs(ir))?, ranges.of(self.rhs(ir))?);
        ranges.set(self.result(ir), range);
        Some(())
    }
}

impl InferRanges for IntegerBinaryOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let range = self.spec(ir).range(ranges.of(self.lhs(ir))?, ranges.of(self.rhs(ir))?);
        ranges.set(self.result(ir), range);
        Some(())
    }

    fn equal_operand(self, ir: &Ir, ranges: &KnownRanges<'_>) -> Option<Value> {
        let side = self.spec(ir).unchanged_operand(ranges.of(self.lhs(ir))?, ranges.of(self.rhs(ir))?)?;
        Some(if side == Side::Left { self.lhs(ir) } else { self.rhs(ir) })
    }
}

impl InferRanges for AddUIExtendedOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let lhs = ranges.of(self.lhs(ir))?;
        let rhs = ranges.of(self.rhs(ir))?;
        let carry = |left: i128, right: i128| (left + right) >> lhs.width();
        let least = carry(lhs.unsigned().0, rhs.unsigned().0);
        let most = carry(lhs.unsigned().1, rhs.unsigned().1);
        ranges.set(self.sum(ir), IntegerOperation::Add.range(lhs, rhs));
        ranges.set(self.overflow(ir), IntegerRange::wrapping(1, least, most));
        Some(())
    }
}

impl InferRanges for MulExtendedOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let lhs = ranges.of(self.lhs(ir))?;
        let rhs = ranges.of(self.rhs(ir))?;
        ranges.set(self.low(ir), IntegerOperation::Mul.range(lhs, rhs));
        ranges.set(self.high(ir), self.spec(ir).range(lhs, rhs));
        Some(())
    }
}

impl InferRanges for CastOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let (Conversion::Extend(reading) | Conversion::Index(reading)) = *self.spec(ir) else { return None };
        let out = self.out(ir);
        let width = IntegerRange::of_type(ir, out.ty(ir))?.width();
        let range = reading.resize_range(ranges.of(self.r#in(ir))?, width);
        ranges.set(out, range);
        Some(())
    }
}

impl InferRanges for TruncIOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let source = ranges.of(self.r#in(ir))?;
        let out = self.out(ir);
        let width = IntegerRange::of_type(ir, out.ty(ir))?.width();
        let mut range = Reading::Signed.resize_range(source, width);
        for (_, reading) in self.overflow_flags(ir).promises() {
            range = range.intersection(reading.fitting(width, reading.bounds(source)));
        }
        ranges.set(out, range);
        Some(())
    }
}

impl InferRanges for CmpIOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let range = self.predicate(ir).range(ranges.of(self.lhs(ir))?, ranges.of(self.rhs(ir))?);
        ranges.set(self.result(ir), range);
        Some(())
    }
}

impl InferRanges for SelectOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let if_true = ranges.of(self.true_value(ir))?;
        let if_false = ranges.of(self.false_value(ir))?;
        let range = match ranges.of(self.condition(ir))?.sole_value() {
            Some(0) => if_false,
            Some(_) => if_true,
            None => if_true.union(if_false),
        };
        ranges.set(self.result(ir), range);
        Some(())
    }
}
