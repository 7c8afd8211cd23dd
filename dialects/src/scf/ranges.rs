//! The ranges of induction variables.

use irdl_ir::prelude::*;

use super::{ForOp, ForallOp, ParallelOp};
use crate::arith::evaluate::{INDEX_WIDTH, Reading};
use crate::control_flow::induction::variable_range;
use crate::mixed::Mixed;

impl InferRanges for ForOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let reading = if self.unsigned_cmp(ir) { Reading::Unsigned } else { Reading::Signed };
        let lower = ranges.of(self.lower_bound(ir))?;
        let upper = ranges.of(self.upper_bound(ir))?;
        let step = ranges.of(self.step(ir))?;
        ranges.set(self.induction_variable(ir), variable_range(reading, lower, upper, step));
        Some(())
    }
}

impl InferRanges for ParallelOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let bounds = [self.lower_bound(ir), self.upper_bound(ir), self.step(ir)];
        infer_grid(&self.induction_variables(ir), bounds, ranges)
    }
}

impl InferRanges for ForallOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let bounds = [self.lower_bounds(ir), self.upper_bounds(ir), self.steps(ir)];
        infer_grid(&self.induction_variables(ir), bounds, ranges)
    }
}

fn infer_grid<T: Into<Mixed> + Copy>(
    variables: &[Value],
    [lowers, uppers, steps]: [List<T>; 3],
    ranges: &mut KnownRanges<'_>,
) -> Option<()> {
    for (dimension, &variable) in variables.iter().enumerate() {
        let range_in = |list: &[T]| match list[dimension].into() {
            Mixed::Static(number) => Some(IntegerRange::exactly(INDEX_WIDTH, number.into())),
            Mixed::Dynamic(value) => ranges.of(value),
        };
        let range =
            variable_range(Reading::Signed, range_in(&lowers)?, range_in(&uppers)?, range_in(&steps)?);
        ranges.set(variable, range);
    }
    Some(())
}
