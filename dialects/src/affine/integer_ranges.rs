//! The ranges of affine expressions, and of the induction variables that they bound.

use irdl_ir::AffineExprKind::{Add, CeilDiv, Constant, Dim, FloorDiv, Mod, Mul, Symbol};
use irdl_ir::prelude::*;

use super::{Application, ApplyOp, ExtremumOp, ForOp, MinOp};
use crate::arith::evaluate::{INDEX_WIDTH, IntegerOperation, Reading};
use crate::control_flow::induction::variable_range;

impl Application {
    fn range_of(&self, expr: AffineExpr, ir: &Ir, ranges: &KnownRanges<'_>) -> Option<IntegerRange> {
        let kind = expr.kind(ir);
        let (operation, left, right) = match kind {
            Constant(number) => return Some(IntegerRange::exactly(INDEX_WIDTH, number.into())),
            Dim(position) => return ranges.of(self.dims(ir)[position]),
            Symbol(position) => return ranges.of(self.symbols(ir)[position]),
            Add(left, right) => (IntegerOperation::Add, left, right),
            Mul(left, right) => (IntegerOperation::Mul, left, right),
            FloorDiv(left, right) => (IntegerOperation::FloorDivS, left, right),
            CeilDiv(left, right) => (IntegerOperation::CeilDivS, left, right),
            Mod(left, right) => (IntegerOperation::RemS, left, right),
        };
        let left = self.range_of(left, ir, ranges)?;
        let right = self.range_of(right, ir, ranges)?;
        Some(if operation.divides() && right.signed().0 <= 0 {
            IntegerRange::full(INDEX_WIDTH)
        } else if matches!(kind, Mod(..)) && left.signed().0 < 0 {
            // Unlike a remainder, it is never negative.
            IntegerRange::wrapping(INDEX_WIDTH, 0, right.signed().1 - 1)
        } else {
            operation.range(left, right)
        })
    }

    /// The range of the result that `pick` chooses.
    fn picked_range(
        &self,
        pick: IntegerOperation,
        ir: &Ir,
        ranges: &KnownRanges<'_>,
    ) -> Option<IntegerRange> {
        let results = self.map.results(ir).iter().map(|&result| self.range_of(result, ir, ranges));
        results.reduce(|left, right| Some(pick.range(left?, right?)))?
    }
}

impl InferRanges for ApplyOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let range = self.application(ir).range_of(*self.map(ir).results(ir).first()?, ir, ranges)?;
        ranges.set(self.result(ir), range);
        Some(())
    }
}

impl InferRanges for ExtremumOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let pick = if self.is::<MinOp>(ir) { IntegerOperation::MinS } else { IntegerOperation::MaxS };
        let range = self.application(ir).picked_range(pick, ir, ranges)?;
        ranges.set(self.result(ir), range);
        Some(())
    }
}

impl InferRanges for ForOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let lower = self.lower_bounds(ir).picked_range(IntegerOperation::MaxS, ir, ranges)?;
        let upper = self.upper_bounds(ir).picked_range(IntegerOperation::MinS, ir, ranges)?;
        let step = IntegerRange::exactly(INDEX_WIDTH, self.step(ir).into());
        ranges.set(self.induction_variable(ir), variable_range(Reading::Signed, lower, upper, step));
        Some(())
    }
}
