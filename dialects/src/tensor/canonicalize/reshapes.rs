//! Rewrites of `expand_shape` and `collapse_shape`.

use irdl_ir::prelude::*;

use super::{more_static, ranked_type, replace_by_cast};
use crate::mixed::Mixed;
use crate::reassociation::{self, Reshape};
use crate::shape;
use crate::tensor::*;

/// The source of a reshape, and what is done to it.
fn read(ir: &Ir, op: Op) -> Option<(Value, Reshape)> {
    if let Some(collapse) = op.cast::<CollapseShapeOp>(ir) {
        return Some((collapse.src(ir), Reshape::Collapse(collapse.reassociation(ir))));
    }
    let expand: ExpandShapeOp = op.cast(ir)?;
    Some((expand.src(ir), Reshape::Expand(expand.reassociation(ir), expand.output_sizes(ir))))
}

/// Replaces `op` with a reshape of `source`, if that is valid and can be cast to the old type.
fn replace_by_reshape(rewriter: &mut Rewriter<'_>, op: Op, source: Value, reshape: Reshape) -> Matched {
    let (from, to) = (
        ranked_type(rewriter, source)?,
        op.result_types(rewriter).next()?.cast::<RankedTensorType>(rewriter)?,
    );
    let reshaped = match reshape {
        _ if from.rank(rewriter) == to.rank(rewriter) => {
            shape::verify_compatible(rewriter, from, to).ok().map(|()| source)?
        }
        Reshape::Collapse(groups) => {
            let ty = to.with_shape(rewriter, &reassociation::collapse(from.shape(rewriter), &groups)?);
            shape::verify_compatible(rewriter, ty, to).ok()?;
            CollapseShapeOp::builder(source, groups).build_as(rewriter, ty).result(rewriter)
        }
        Reshape::Expand(groups, sizes) => {
            let (shape, sizes) = Mixed::split(&sizes);
            reassociation::verify(rewriter, to.shape(rewriter), &groups, from.shape(rewriter)).ok()?;
            shape::join(&shape, to.shape(rewriter))?;
            ExpandShapeOp::builder(source, groups, &sizes, shape).build_as(rewriter, to).result(rewriter)
        }
    };
    replace_by_cast(rewriter, op, reshaped)
}

/// Removes a reshape that changes nothing, and makes one of two in a row.
pub fn merge_reshapes(op: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Matched {
    let op = op.into();
    let (middle, second) = read(rewriter, op)?;
    if op.result_types(rewriter).eq([middle.ty(rewriter)]) {
        return replace_by_cast(rewriter, op, middle);
    }
    let (source, first) = read(rewriter, middle.defining_op(rewriter)?)?;
    let merged = reassociation::merge(ranked_type(rewriter, source)?.shape(rewriter), first, second)?;
    replace_by_reshape(rewriter, op, source, merged)
}

/// Collapses the source of a cast.
pub fn refine_collapse(op: CollapseShapeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let (old, reshape) = read(rewriter, *op)?;
    replace_by_reshape(rewriter, *op, more_static(rewriter, old)?, reshape)
}
