//! Finds the empty tensors that a slice could stand in for.
//!
//! A slice can only take the place of an empty tensor that is sure to have its shape. Equal types do not prove
//! that: a `tensor<?x?xf32>` may be reshaped to the same type, and two choices of a select may differ in size.

use foldhash::HashSet;
use irdl_dialects::arith::SelectOp;
use irdl_dialects::tensor::{CastOp, EmptyOp};
use irdl_ir::prelude::*;

use crate::bufferize::OneShotAnalysis;

pub(super) struct EmptyOrigins<'a> {
    analysis: &'a OneShotAnalysis,
    /// The values behind which there is no empty tensor, so that no chain is walked twice for nothing.
    without_origin: HashSet<Value>,
}

impl<'a> EmptyOrigins<'a> {
    pub fn new(analysis: &'a OneShotAnalysis) -> Self {
        Self { analysis, without_origin: HashSet::default() }
    }

    /// The empty tensors whose very buffer and shape `source` has, each with its first use on the way.
    pub fn of(&mut self, ir: &Ir, source: Use) -> Vec<(EmptyOp, Use)> {
        let mut found = Vec::new();
        let mut seen = HashSet::default();
        // Each operand comes with the region that its chain must not leave, if there is one.
        let mut pending: Vec<(Use, Option<Region>)> = vec![(source, None)];
        while let Some((operand, bound)) = pending.pop() {
            let value = operand.value(ir);
            let is_outside = bound.is_some_and(|region| operand.op().ancestor_in(ir, region).is_none());
            if is_outside || self.without_origin.contains(&value) || !seen.insert(value) {
                continue;
            }
            if let Some(empty) = value.defined_by::<EmptyOp>(ir) {
                found.push((empty, operand));
            }
            let choices: List<Use> = self.analysis.equivalent_operands(value).collect();
            for &earlier in choices.iter().filter(|&&earlier| self.keeps_shape(ir, earlier, value)) {
                if choices.len() == 1 || dynamic_size_count(ir, value) == 0 {
                    pending.push((earlier, bound));
                } else if earlier.op().has_trait::<Terminator>(ir) {
                    // A choice that is not taken may have any size. Only what runs for the taken one is safe.
                    pending.push((earlier, earlier.op().parent_region(ir)));
                }
            }
        }
        if found.is_empty() {
            self.without_origin.extend(seen);
        }
        found
    }

    /// Whether `value`, which has the elements of `earlier` in their order, also has its shape.
    fn keeps_shape(&self, ir: &Ir, earlier: Use, value: Value) -> bool {
        let op = earlier.op();
        if op.is::<CastOp>(ir) {
            return true;
        }
        if earlier.value(ir).ty(ir) != value.ty(ir) {
            return false;
        }
        // With one size open, the number of elements fixes it.
        if dynamic_size_count(ir, value) <= 1 {
            return true;
        }
        // A loop gives what its body makes of the operand, so every step inside counts.
        let inner_values = op.walk::<Op>(ir).flat_map(|inner| inner.result_values(ir));
        let mut steps = inner_values.flat_map(|inner| self.analysis.equivalent_operands(inner));
        never_reshapes(ir, op) && steps.all(|step| never_reshapes(ir, step.op()))
    }
}

fn never_reshapes(ir: &Ir, op: Op) -> bool {
    op.is::<AnyDestinationStyle>(ir)
        || op.is::<AnyRegionBranch>(ir)
        || op.has_trait::<Terminator>(ir)
        || op.is::<SelectOp>(ir)
        || op.is::<CastOp>(ir)
}

/// How many sizes the type of `value` leaves open. Without a rank it is any number.
fn dynamic_size_count(ir: &Ir, value: Value) -> usize {
    match value.ty(ir).cast::<RankedTensorType>(ir) {
        Some(ty) => ty.shape(ir).iter().filter(|&&size| size == DYNAMIC).count(),
        None => usize::MAX,
    }
}
