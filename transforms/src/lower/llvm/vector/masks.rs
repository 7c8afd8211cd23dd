//! Making masks, and handing one to the op that it is for.

use irdl_dialects::llvm::ICmpPredicate;
use irdl_dialects::vector::*;
use irdl_ir::prelude::*;

use super::{memory, reductions, shape_of};
use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::convert::Lowerings;
use crate::lower::llvm::numbers::build;
use crate::lower::llvm::rows::all_indices;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings
        .add(|op: CreateMaskOp, b| {
            let sizes = b.converted_indices(&op.mask_dim_sizes(b));
            create_mask(*op, &sizes, b)
        })
        .add(|op: ConstantMaskOp, b| create_mask(*op, &Mixed::join(&op.mask_dim_sizes(b), &[]), b))
        .add_if(has_fixed_sizes, apply_mask);
}

/// What a `vector.mask` says about the op inside it.
#[derive(Clone, Copy, Default)]
pub(super) struct Masking {
    pub mask: Option<Value>,
    /// What the lanes that are masked off get.
    pub passthru: Option<Value>,
}

impl LlvmBuilder<'_, '_> {
    /// The row of indices 0, 1, 2 and so on.
    pub(super) fn lane_numbers(&mut self, length: i64) -> Value {
        let ty = VectorType::new(self, &[length], self.index_type());
        self.constant(DenseElementsAttr::from_integers(self, ty, &Vec::from_iter(0..length)), *ty)
    }

    /// The mask of a row of this `length` that picks the lanes below `end`.
    pub(super) fn lanes_below(&mut self, end: Mixed, length: i64) -> Value {
        match end {
            Mixed::Static(end) => {
                let ty = VectorType::new(self, &[length], Type::I1);
                let bits: Vec<i64> = (0..length).map(|lane| i64::from(lane < end)).collect();
                self.constant(DenseElementsAttr::from_integers(self, ty, &bits), *ty)
            }
            Mixed::Dynamic(end) => {
                let lanes = self.lane_numbers(length);
                let ends = self.splat(end, length);
                self.compare(lanes, ICmpPredicate::Slt, ends)
            }
        }
    }

    /// Both conditions or masks. One that is missing always holds.
    pub(super) fn both(&mut self, first: Option<Value>, second: Option<Value>) -> Option<Value> {
        match (first, second) {
            (Some(first), Some(second)) => Some(build!(self, AndOp(first, second))),
            _ => first.or(second),
        }
    }

    /// `then` if `index` is less than `end`, and else 0.
    pub(super) fn zero_unless_below(&mut self, index: Mixed, end: Mixed, then: Mixed) -> Mixed {
        if let (Mixed::Static(index), Mixed::Static(end)) = (index, end) {
            return if index < end { then } else { Mixed::Static(0) };
        }
        let [index, end, then, zero] = [index, end, then, Mixed::Static(0)].map(|number| self.index(number));
        let is_below = self.compare(index, ICmpPredicate::Slt, end);
        self.select(is_below, then, zero).into()
    }
}

fn create_mask(op: Op, sizes: &[Mixed], b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let shape = shape_of(op.result_at(b, 0), b);
    let (&length, leading) = shape.split_last().unwrap_or((&1, &[]));
    let mut rows = Vec::new();
    for indices in all_indices(leading) {
        let mut end = sizes[leading.len()];
        for (&index, &size) in indices.iter().zip(sizes) {
            end = b.zero_unless_below(index.into(), size, end);
        }
        rows.push(b.lanes_below(end, length));
    }
    b.replace_with_rows(op, &rows)
}

/// The op inside is lowered here, so its types count too.
fn has_fixed_sizes(op: MaskOp, ir: &Ir) -> bool {
    op.masked_op(ir).is_none_or(|inner| crate::lower::llvm::leftovers::refuse_types(ir, inner).is_ok())
}

fn apply_mask(op: MaskOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let masking = Masking { mask: Some(op.mask(b)), passthru: op.passthru(b) };
    let exit: YieldOp =
        op.mask_region(b).ops(b).last().and_then(|last| last.cast(b)).expect("the region ends with a yield");
    let Some(inner) = op.masked_op(b) else {
        let results = exit.values(b);
        let Some(passthru) = masking.passthru else { return b.replace(op, &results) };
        return b.elementwise(op, [op.mask(b), results[0], passthru], |b, [mask, then, otherwise], _| {
            [b.select(mask, then, otherwise)]
        });
    };
    let inner = b.move_op(inner, InsertionPoint::Before(*op));
    b.replace(op, &exit.values(b))?;
    b.position_before(inner);
    let lowered =
        memory::lower_masked(inner, masking, b).or_else(|| reductions::lower_masked(inner, masking.mask, b));
    lowered.unwrap_or_else(|| bail!("cannot be lowered to LLVM around '{}'", inner.name(b)))
}
