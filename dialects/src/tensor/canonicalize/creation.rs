//! Rewrites of the ops that make a tensor.

use irdl_ir::prelude::*;

use super::{ranked_type, replace_by_cast};
use crate::mixed::Mixed;
use crate::shape;
use crate::tensor::*;

/// Moves constant sizes into the type.
pub fn refine_empty(op: EmptyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = op.result_type(rewriter);
    let (shape, sizes) =
        shape::with_constant_sizes(rewriter, old.shape(rewriter), &op.dynamic_sizes(rewriter))?;
    let ty = old.with_shape(rewriter, &shape);
    let empty = EmptyOp::builder(&sizes).build_as(rewriter, ty).result(rewriter);
    replace_by_cast(rewriter, *op, empty)
}

/// Moves constant sizes into the type.
pub fn refine_generate(op: GenerateOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = op.result_type(rewriter);
    let (shape, sizes) =
        shape::with_constant_sizes(rewriter, old.shape(rewriter), &op.dynamic_extents(rewriter))?;
    let ty = old.with_shape(rewriter, &shape);
    let new = GenerateOp::builder(&sizes).build_as(rewriter, ty);
    rewriter.move_blocks(op.body(rewriter), new.body(rewriter));
    replace_by_cast(rewriter, *op, new.result(rewriter))
}

/// Computes the one element that is read, and not the tensor.
pub fn extract_from_generate(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let generate = op
        .tensor(rewriter)
        .defined_by::<GenerateOp>(rewriter)
        .filter(|generate| generate.has_no_effects(rewriter))?;
    let body = generate.body(rewriter);
    let element = YieldOp::yielded_by(rewriter, body)?;
    let mut mapping: Mapping = body.arguments(rewriter).into_iter().zip(op.indices(rewriter)).collect();
    let steps: List<Op> = body.ops(rewriter).filter(|step| !step.is::<YieldOp>(rewriter)).collect();
    for step in steps {
        rewriter.clone_op(step, &mut mapping);
    }
    rewriter.replace_op(op, &[mapping.value(element)]);
    Some(())
}

pub fn skip_single_concat(op: ConcatOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let [input] = *op.inputs(rewriter) else { return None };
    replace_by_cast(rewriter, *op, input)
}

pub fn skip_empty_padding(op: PadOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let mut paddings = op.low_padding(rewriter).into_iter().chain(op.high_padding(rewriter));
    if op.nofold(rewriter) || !paddings.all(|padding| padding.constant(rewriter) == Some(0)) {
        return None;
    }
    shape::verify_compatible(rewriter, op.source_type(rewriter), op.result_type(rewriter)).ok()?;
    replace_by_cast(rewriter, *op, op.source(rewriter))
}

/// Makes constant paddings static, and pads the source of a cast.
pub fn refine_pad(op: PadOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = (op.source(rewriter), [op.low_padding(rewriter), op.high_padding(rewriter)]);
    let new = (
        CastOp::most_static(rewriter, old.0),
        old.1.each_ref().map(|list| Mixed::with_constants(rewriter, list, shape::is_size)),
    );
    let (source, paddings) = Some(new).filter(|new| *new != old)?;
    let [(static_low, low), (static_high, high)] = paddings.map(|list| Mixed::split(&list));
    let padded =
        PadOp::padded_shape(ranked_type(rewriter, source)?.shape(rewriter), &static_low, &static_high);
    let result = op.result_type(rewriter);
    let shape = shape::join(&padded, result.shape(rewriter))
        .filter(|shape| shape.iter().all(|&size| size >= 0 || size == DYNAMIC))?;
    let ty = result.with_shape(rewriter, &shape);
    let new = PadOp::builder(source, &low, &high, static_low, static_high)
        .nofold(op.nofold(rewriter))
        .build_as(rewriter, ty);
    rewriter.set_attributes(new, op.attributes(rewriter));
    rewriter.move_blocks(op.region(rewriter), new.region(rewriter));
    replace_by_cast(rewriter, *op, new.result(rewriter))
}
