//! Rewrites of `expand_shape` and `collapse_shape`.

use irdl_ir::prelude::*;

use super::{more_static, ranked_type, replace_by_cast};
use crate::mixed::Mixed;
use crate::reassociation::{self, Reshape};
use crate::shape;
use crate::tensor::*;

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
    let to = op.result_types(rewriter).next()?.cast::<RankedTensorType>(rewriter)?;
    let reshaped = match reshape {
        _ if from.rank(rewriter) == to.rank(rewriter) => {
            if !shape::are_compatible(rewriter, from, to) {
                return None;
            }
            source
        }
        Reshape::Collapse(groups) => {
            let ty = to.with_shape(rewriter, &reassociation::collapse(from.shape(rewriter), &groups)?);
            if !shape::are_compatible(rewriter, ty, to) {
                return None;
            }
            CollapseShapeOp::builder(source, groups).build_as(rewriter, ty).result(rewriter)
        }
        Reshape::Expand(groups, sizes) => {
            let (shape, sizes) = Mixed::split(&sizes);
            // The most static shape is preferred, but its groups must join to exactly the source's.
            let mut shapes =
                [shape::join(&shape, to.shape(rewriter))?, to.shape(rewriter).into()].into_iter();
            let fits = |shape: &List<i64>| {
                reassociation::collapse(shape, &groups).as_deref() == Some(from.shape(rewriter))
            };
            let ty = to.with_shape(rewriter, &shapes.find(fits)?);
            ExpandShapeOp::builder(source, groups, &sizes, shape).build_as(rewriter, ty).result(rewriter)
        }
    };
    replace_by_cast(rewriter, op, reshaped)
}

/// Removes a reshape that changes nothing, and makes one of two in a row.
pub fn merge_reshapes(op: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Matched {
    let op = op.into();
    let (middle, second) = as_reshape(rewriter, op)?;
    if op.result_types(rewriter).eq([middle.ty(rewriter)]) {
        return replace_by_cast(rewriter, op, middle);
    }
    let (source, first) = as_reshape(rewriter, middle.defining_op(rewriter)?)?;
    let merged = reassociation::merge(ranked_type(rewriter, source)?.shape(rewriter), first, second)?;
    replace_by_reshape(rewriter, op, source, merged)
}

/// Collapses the source of a cast.
pub fn refine_collapse(op: CollapseShapeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let (old, reshape) = as_reshape(rewriter, *op)?;
    replace_by_reshape(rewriter, *op, more_static(rewriter, old)?, reshape)
}

/// Expands the source of a cast, and moves constant sizes into the type as it does so.
pub fn refine_expansion(op: ExpandShapeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = more_static(rewriter, op.src(rewriter))?;
    let groups = op.reassociation(rewriter);
    let mut sizes = op.output_sizes(rewriter);
    let constants = Mixed::with_constants(rewriter, &sizes, shape::is_size);
    for (group, &total) in groups.iter().zip(ranked_type(rewriter, source)?.shape(rewriter)) {
        // A group of static sizes joins to a static size, so that of a dynamic one must keep its `?`.
        let is_constant =
            reassociation::members(&constants, group).iter().all(|size| size.to_static() != DYNAMIC);
        if total == DYNAMIC && is_constant {
            continue;
        }
        for &dimension in group {
            let is_whole = group.len() == 1 && total != DYNAMIC;
            sizes[dimension as usize] =
                if is_whole { Mixed::Static(total) } else { constants[dimension as usize] };
        }
    }
    replace_by_reshape(rewriter, *op, source, Reshape::Expand(groups, sizes))
}

/// Lets a `splat` or a `from_elements` give the new shape itself, since their elements keep their order.
///
/// A reshape costs nothing and making a tensor does, so the producer is not copied into a loop.
pub fn reshape_in_producer(op: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Matched {
    let op = op.into();
    let (source, _) = as_reshape(rewriter, op)?;
    let ty: RankedTensorType = op.result_types(rewriter).next()?.cast(rewriter)?;
    let count = ty.element_count(rewriter)?;
    let producer = source.defining_op(rewriter)?;
    let makes_elements = producer.is::<SplatOp>(rewriter) || producer.is::<FromElementsOp>(rewriter);
    if !makes_elements || op.may_repeat_in(rewriter, producer.block(rewriter)?) {
        return None;
    }
    let new = if let Some(splat) = producer.cast::<SplatOp>(rewriter) {
        *SplatOp::builder(splat.input(rewriter), &[]).build_as(rewriter, ty)
    } else {
        // Each further user would get a copy of the whole list.
        source.single_use(rewriter)?;
        let elements = producer.cast::<FromElementsOp>(rewriter)?.elements(rewriter);
        if elements.len() as u64 != count {
            return None;
        }
        *FromElementsOp::builder(&elements).build_as(rewriter, ty)
    };
    rewriter.replace_with(op, new);
    Some(())
}

/// Only the elements of the source matter, and not its shape.
pub fn skip_inner_reshape(op: ReshapeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rewriter).defined_by::<ReshapeOp>(rewriter)?.source(rewriter);
    let source_type: TensorType = source.ty(rewriter).cast(rewriter)?;
    // A dynamic shape in between may hide a mismatch in code that never runs, which must not become an invalid op.
    if let Some(from) = source_type.element_count(rewriter)
        && let Some(to) = op.result_type(rewriter).element_count(rewriter)
        && from != to
    {
        return None;
    }
    op.set_source(rewriter, source);
    Some(())
}
