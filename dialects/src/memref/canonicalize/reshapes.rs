//! Rewrites of `expand_shape` and `collapse_shape`.

use irdl_ir::prelude::*;

use super::{castable, ranked_type, replace_by_cast};
use crate::memref::*;
use crate::mixed::{Mixed, ToValue};
use crate::reassociation::{self, Reshape};
use crate::shape;

/// The source of a reshape, and what is done to it.
fn as_reshape(ir: &Ir, op: Op) -> Option<(Value, Reshape)> {
    if let Some(collapse) = op.cast::<CollapseShapeOp>(ir) {
        return Some((collapse.src(ir), Reshape::Collapse(collapse.reassociation(ir))));
    }
    let expand: ExpandShapeOp = op.cast(ir)?;
    Some((expand.src(ir), Reshape::Expand(expand.reassociation(ir), expand.output_sizes(ir))))
}

/// Replaces `op` with a reshape of `source`, if that is valid and can be cast to the old type.
fn replace_by_reshape(rewriter: &mut Rewriter<'_>, op: Op, source: Value, reshape: Reshape) -> Matched {
    let from = ranked_type(rewriter, source)?;
    let to = op.result_types(rewriter).next()?.cast::<MemRefType>(rewriter)?;
    let reshaped = match reshape {
        _ if from.rank(rewriter) == to.rank(rewriter) => {
            castable(rewriter, from, to)?;
            source
        }
        Reshape::Collapse(groups) => {
            let ty = castable(rewriter, CollapseShapeOp::infer_type(rewriter, from, &groups, false)?, to)?;
            CollapseShapeOp::builder(source, groups).build_as(rewriter, ty).result(rewriter)
        }
        Reshape::Expand(groups, sizes) => {
            let (shape, sizes) = Mixed::split(&sizes);
            let ty = castable(rewriter, ExpandShapeOp::infer_type(rewriter, from, &shape, &groups)?, to)?;
            ExpandShapeOp::builder(source, groups, &sizes, shape).build_as(rewriter, ty).result(rewriter)
        }
    };
    replace_by_cast(rewriter, op, reshaped)
}

/// Removes a reshape that changes nothing, and makes one of two in a row.
pub fn merge_reshapes(op: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Matched {
    let op = op.into();
    let (middle, second) = as_reshape(rewriter, op)?;
    let result = op.result_types(rewriter).next()?;
    if middle.ty(rewriter) == result {
        return replace_by_cast(rewriter, op, middle);
    }
    let (source, first) = as_reshape(rewriter, middle.defining_op(rewriter)?)?;
    let from = ranked_type(rewriter, source)?;
    // With gaps between its elements, the source may not allow the merged reshape.
    if *from != result && !has_identity_or_unit_layout(rewriter, from) {
        return None;
    }
    let merged = reassociation::merge(from.shape(rewriter), first, second)?;
    replace_by_reshape(rewriter, op, source, merged)
}

/// Collapses the source of a cast.
pub fn refine_collapse(op: CollapseShapeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let (old, reshape) = as_reshape(rewriter, *op)?;
    let source = CastOp::most_static(rewriter, old);
    if source == old {
        return None;
    }
    replace_by_reshape(rewriter, *op, source, reshape)
}

/// Expands the source of a cast, and moves constant sizes into the type as it does so.
pub fn refine_expansion(op: ExpandShapeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = op.src(rewriter);
    let source = CastOp::most_static(rewriter, old);
    if source == old {
        return None;
    }
    let reshape = Reshape::Expand(
        op.reassociation(rewriter),
        Mixed::with_constants(rewriter, &op.output_sizes(rewriter), shape::is_size),
    );
    replace_by_reshape(rewriter, *op, source, reshape)
}

/// How many ops may stand between a `reshape` and a `dim` that reads its list of sizes instead.
const SIZE_READ_DISTANCE: usize = 16;

/// A size of a `reshape` is an entry of its list of sizes, as long as no op since can have changed that.
pub fn read_size_of_reshape(op: DimOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let reshape: ReshapeOp = op.source(ir).defined_by(ir)?;
    let following = std::iter::successors(reshape.next_op(ir), |op| op.next_op(ir)).take(SIZE_READ_DISTANCE);
    let is_harmless = |op: &Op| op.regions(ir).is_empty() && op.has_no_effects(ir);
    if !following.take_while(is_harmless).any(|later| later == *op) {
        return None;
    }
    let entry = LoadOp::builder(reshape.shape(ir), &[op.index(ir)]).build(rewriter).result(rewriter);
    let size = crate::sizes::as_index(rewriter, entry).to_value(rewriter);
    rewriter.replace_op(op, &[size]);
    Some(())
}
