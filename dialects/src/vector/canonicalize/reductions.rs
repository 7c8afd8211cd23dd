//! Turns reductions that have one element for each result into plain arithmetic.
//!
//! ```text
//! vector.reduction <add>, %v, %acc : vector<1xf32> into f32    // is %v[0] + %acc
//! ```
//!
//! A lane that is masked off adds nothing, so its result is the accumulator.

use irdl_ir::prelude::*;

use super::{dims_of, extract_element, is_masked};
use crate::arith::*;
use crate::vector::shape::Dim;
use crate::vector::{CombiningKind, MaskOp, MultiDimReductionOp, ReductionOp, ShapeCastOp};

/// Whether `arith` has an op of this kind for these elements.
fn can_combine(cx: &Context, kind: CombiningKind, element: Type) -> bool {
    kind.applies_to(cx, element) && (!element.is::<IntegerType>(cx) || element.is_signless_integer(cx))
}

fn combine(
    rewriter: &mut Rewriter<'_>,
    kind: CombiningKind,
    [lhs, rhs]: [Value; 2],
    flags: FastMath,
) -> Value {
    macro_rules! build {
        ($op:ty $(, $flags:ident)?) => {
            <$op>::builder(lhs, rhs)$(.fastmath($flags))?.build(rewriter).result(rewriter)
        };
    }
    let is_float = lhs.ty(rewriter).element_type_or_self(rewriter).is_float(rewriter);
    match kind {
        CombiningKind::Add if is_float => build!(AddFOp, flags),
        CombiningKind::Mul if is_float => build!(MulFOp, flags),
        CombiningKind::MinNumF => build!(MinNumFOp, flags),
        CombiningKind::MaxNumF => build!(MaxNumFOp, flags),
        CombiningKind::MinimumF => build!(MinimumFOp, flags),
        CombiningKind::MaximumF => build!(MaximumFOp, flags),
        CombiningKind::Add => build!(AddIOp),
        CombiningKind::Mul => build!(MulIOp),
        CombiningKind::MinUI => build!(MinUIOp),
        CombiningKind::MinSI => build!(MinSIOp),
        CombiningKind::MaxUI => build!(MaxUIOp),
        CombiningKind::MaxSI => build!(MaxSIOp),
        CombiningKind::And => build!(AndIOp),
        CombiningKind::Or => build!(OrIOp),
        CombiningKind::Xor => build!(XOrIOp),
    }
}

/// The elements of `vector` in the shape of `model`, which has as many and may be a scalar.
fn shaped_like(rewriter: &mut Rewriter<'_>, vector: Value, model: Value) -> Value {
    let Some(shape) = model.ty(rewriter).cast::<VectorType>(rewriter) else {
        let origin = dims_of(rewriter, vector).iter().map(|_| 0).collect();
        return extract_element(rewriter, vector, origin);
    };
    let ty = shape.with_element_type(rewriter, vector.ty(rewriter).element_type_or_self(rewriter));
    ShapeCastOp::builder(vector).build_as(rewriter, ty).result(rewriter)
}

/// Builds what `op` gives under `mask`, if it is a reduction of single lanes.
fn as_arithmetic(op: Op, mask: Option<Value>, rewriter: &mut Rewriter<'_>) -> Option<Value> {
    let ir: &Ir = rewriter;
    let (kind, source, acc, flags) = match op.cast::<ReductionOp>(ir) {
        Some(op) => (op.kind(ir), op.vector(ir), op.acc(ir), op.fastmath(ir)),
        None => {
            let op: MultiDimReductionOp = op.cast(ir)?;
            (op.kind(ir), op.source(ir), Some(op.acc(ir)), FastMath::NONE)
        }
    };
    let result = op.result_values(ir).next()?;
    let long_dims = |value| dims_of(ir, value).into_iter().filter(|&dim| dim != Dim::fixed(1));
    let element = result.ty(ir).element_type_or_self(ir);
    if !long_dims(source).eq(long_dims(result)) || !can_combine(ir, kind, element) {
        return None;
    }
    if mask.is_some() && acc.is_none() {
        return None;
    }

    let mask = mask.map(|mask| shaped_like(rewriter, mask, result));
    let lanes = shaped_like(rewriter, source, result);
    let Some(acc) = acc else { return Some(lanes) };
    // Either order would do, and these are mlir-opt's.
    let operands = if op.is::<ReductionOp>(rewriter) { [lanes, acc] } else { [acc, lanes] };
    let combined = combine(rewriter, kind, operands, flags);
    let Some(mask) = mask else { return Some(combined) };
    Some(SelectOp::builder(mask, combined, acc).build(rewriter).result(rewriter))
}

/// Rewrites a reduction that stands in no mask.
pub fn reduce_single_lanes(op: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Matched {
    let op = op.into();
    if is_masked(rewriter, op) {
        return None;
    }
    let result = as_arithmetic(op, None, rewriter)?;
    rewriter.replace_op(op, &[result]);
    Some(())
}

/// Rewrites a reduction together with its mask.
pub fn reduce_masked_single_lanes(op: MaskOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let result = as_arithmetic(op.masked_op(rewriter)?, Some(op.mask(rewriter)), rewriter)?;
    rewriter.replace_op(op, &[result]);
    Some(())
}
