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

/// Computes the one element that is read, and not the tensor: the body moves to the `extract`.
///
/// The body is never copied, and never moves into a loop, so the program does not grow and does no work twice.
pub fn extract_from_generate(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let generate: GenerateOp = op.tensor(rewriter).defined_by(rewriter)?;
    let body = generate.body(rewriter).entry(rewriter)?;
    let terminator: YieldOp = body.last_op(rewriter)?.cast(rewriter)?;
    let indices = op.indices(rewriter);
    if body.first_op(rewriter) == Some(*terminator) {
        // The body only picks an index or a value from outside, which any number of users can do for nothing.
        let mapping: Mapping = body.arguments(rewriter).zip(indices).collect();
        let element = mapping.value(terminator.value(rewriter));
        rewriter.replace_op(op, &[element]);
        return Some(());
    }
    if !can_move_body(generate, *op, rewriter) {
        return None;
    }
    rewriter.inline_block(body, InsertionPoint::Before(*op), &indices);
    let element = terminator.value(rewriter);
    rewriter.erase_op(terminator);
    rewriter.replace_op(op, &[element]);
    rewriter.erase_op(generate);
    Some(())
}

/// Whether the body of `generate` is needed only by `user`, and gives the same there in at most one run.
fn can_move_body(generate: GenerateOp, user: Op, rewriter: &Rewriter<'_>) -> bool {
    let ir: &Ir = rewriter;
    let is_read_once = generate.result(ir).single_use(ir).is_some()
        && generate.block(ir).is_some_and(|block| !user.may_repeat_in(ir, block));
    if !is_read_once || !generate.has_no_effects(ir) || generate.depends_on_position(ir) {
        return false;
    }
    let is_inner = |value: Value| value.owner(ir).is_some_and(|owner| generate.contains(ir, owner));
    let mut inputs = generate.walk::<Op>(ir).flat_map(|op| op.operands(ir));
    inputs.all(|input| rewriter.can_delay_read(input, *generate, user) || is_inner(input))
}

/// Joining one tensor only copies it.
pub fn skip_single_concat(op: ConcatOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let [input] = *op.inputs(rewriter) else { return None };
    if !rewriter.can_read_later(input) {
        return None;
    }
    replace_by_cast(rewriter, *op, input)
}

/// Gives the inputs and the result each static size that one of the inputs has, since all share those sizes.
pub fn refine_concat(op: ConcatOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let joined = op.dim(ir) as usize;
    let whole = op.inferred_shape(ir)?;
    let old = op.result_type(ir);
    let ty = old.with_shape(ir, &shape::join(&whole, old.shape(ir))?);
    let inputs = op.inputs(ir);
    let refined = |&input: &Value| {
        let part = ranked_type(ir, input)?;
        let mut shape = whole.clone();
        shape[joined] = part.shape(ir)[joined];
        Some(Type::from(part.with_shape(ir, &shape)))
    };
    let types: List<Type> = inputs.iter().map(refined).collect::<Option<_>>()?;
    if ty == old && op.operand_types(ir).eq(types.iter().copied()) {
        return None;
    }
    let inputs: List<Value> =
        inputs.into_iter().zip(types).map(|(input, ty)| CastOp::if_needed(rewriter, input, ty)).collect();
    let concat = ConcatOp::builder(joined as i64, &inputs).build_as(rewriter, ty).result(rewriter);
    replace_by_cast(rewriter, *op, concat)
}

/// Adding no elements only copies the source. The body runs for new elements alone, so it never does.
pub fn skip_empty_padding(op: PadOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let mut paddings = op.low_padding(rewriter).into_iter().chain(op.high_padding(rewriter));
    if op.nofold(rewriter) || !paddings.all(|padding| padding.constant(rewriter) == Some(0)) {
        return None;
    }
    if !rewriter.can_read_later(op.source(rewriter)) {
        return None;
    }
    if !shape::are_compatible(rewriter, op.source_type(rewriter), op.result_type(rewriter)) {
        return None;
    }
    replace_by_cast(rewriter, *op, op.source(rewriter))
}

/// Makes constant paddings static, and pads the source of a cast.
pub fn refine_pad(op: PadOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old_low = op.low_padding(rewriter);
    let old_high = op.high_padding(rewriter);
    let source = CastOp::most_static(rewriter, op.source(rewriter));
    let low = Mixed::with_constants(rewriter, &old_low, shape::is_size);
    let high = Mixed::with_constants(rewriter, &old_high, shape::is_size);
    if source == op.source(rewriter) && low == old_low && high == old_high {
        return None;
    }
    let (static_low, low) = Mixed::split(&low);
    let (static_high, high) = Mixed::split(&high);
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
