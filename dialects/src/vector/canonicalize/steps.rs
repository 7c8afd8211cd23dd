//! The pattern of `vector.step`.

use irdl_ir::prelude::*;

use super::constants;
use crate::arith::CmpIPredicate::{Eq, Ne, Uge, Ugt, Ule, Ult};
use crate::arith::{CmpIOp, ConstantOp};
use crate::vector::StepOp;

/// What `comparison` gives in every lane, if it sets the numbers up to `last` against a bound beyond them.
fn outcome(ir: &Ir, comparison: CmpIOp, last: i64) -> Option<bool> {
    let bound =
        constants::dense(ir, comparison.rhs(ir))?.splat_value(ir)?.cast::<IntegerAttr>(ir)?.as_i64(ir)?;
    match comparison.predicate(ir) {
        Ult | Ne if last < bound => Some(true),
        Uge | Eq if last < bound => Some(false),
        Ule if last <= bound => Some(true),
        Ugt if last <= bound => Some(false),
        _ => None,
    }
}

/// Replaces each comparison that comes out the same in every lane with a constant.
pub fn decide_comparisons(op: StepOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let lanes = op.result(ir);
    let ty: VectorType = lanes.ty(ir).cast(ir)?;
    if ty.is_scalable(ir) {
        return None;
    }
    let last = ty.shape(ir)[0] - 1;
    let comparisons = lanes.users(ir).filter_map(|user| user.cast::<CmpIOp>(ir));
    let decided: List<_> = comparisons.filter_map(|user| Some((user, outcome(ir, user, last)?))).collect();
    let mask_type = ty.with_element_type(ir, Type::I1);
    for &(comparison, holds) in &decided {
        let bit = if holds { Attribute::TRUE } else { Attribute::FALSE };
        let mask = DenseElementsAttr::splat(rewriter, mask_type, bit);
        let constant = ConstantOp::create(rewriter, mask);
        rewriter.replace_op(comparison, &[constant]);
    }
    (!decided.is_empty()).then_some(())
}
