//! Rewrites the ops that only move the elements of a filled tensor, and so are fills themselves.
//!
//! ```text
//! %filled = linalg.fill ins(%x) outs(%a)
//! %turned = linalg.transpose ins(%filled) outs(%b)    // is linalg.fill ins(%x) outs(%b)
//! ```

use irdl_ir::prelude::*;

use crate::linalg::{CopyOp, FillOp, PackOp, TransposeOp};
use crate::tensor::{CollapseShapeOp, ConcatOp, EmptyOp, ExpandShapeOp, ExtractOp, PadOp};

fn is_same_element(ir: &Ir, left: Value, right: Value) -> bool {
    left == right || left.constant(ir).is_some_and(|constant| right.constant(ir) == Some(constant))
}

/// Rewrites each user of the filled tensor that can do without it.
pub fn propagate_fill(fill: FillOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let filled = *fill.result_tensors(rewriter).first()?;
    let mut changed = false;
    for operand in filled.uses(rewriter).collect::<List<Use>>() {
        // An op that uses the tensor twice may be gone by its second use.
        if operand.op().is_alive(rewriter) {
            rewriter.position_before(operand.op());
            changed |= rewrite_user(fill, operand, rewriter).is_some();
        }
    }
    changed.then_some(())
}

/// An element of the filled tensor is the value. A copy into it needs only the destination of the fill. Any other user
/// becomes a fill, if its result holds nothing but the value.
fn rewrite_user(fill: FillOp, operand: Use, rewriter: &mut Rewriter<'_>) -> Matched {
    let user = operand.op();
    let value = fill.value(rewriter);
    let is_overwritten = user
        .cast::<CopyOp>(rewriter)
        .is_some_and(|copy| copy.outputs_uses(rewriter).index_of(operand).is_some());
    if user.is::<ExtractOp>(rewriter) {
        rewriter.replace_op(user, &[value]);
    } else if is_overwritten {
        if !rewriter.can_delay_read(fill.output(rewriter), fill.into(), user) {
            return None;
        }
        rewriter.set_operand(operand, fill.output(rewriter));
    } else {
        let destination = existing_destination(rewriter, value, operand)
            .or_else(|| new_destination(fill, operand, rewriter))?;
        let replacement = FillOp::create(rewriter, value, destination);
        rewriter.replace_with(user, replacement);
    }
    Some(())
}

/// The destination of a user that stores `value` in all of it, given that `operand` is filled with that.
fn existing_destination(ir: &Ir, value: Value, operand: Use) -> Option<Value> {
    let user = operand.op();
    if let Some(copy) = user.cast::<CopyOp>(ir) {
        return copy
            .outputs(ir)
            .pop()
            .filter(|output| output.ty(ir).element_type_or_self(ir) == value.ty(ir));
    }
    if let Some(transpose) = user.cast::<TransposeOp>(ir) {
        return (operand == transpose.input_use(ir)).then(|| transpose.init(ir));
    }
    let pack = user.cast::<PackOp>(ir).filter(|pack| operand == pack.source_use(ir))?;
    pack.padding_value(ir).is_none_or(|padding| is_same_element(ir, padding, value)).then(|| pack.dest(ir))
}

/// Builds a destination for a user that has none, if its result holds only the fill's value.
fn new_destination(fill: FillOp, operand: Use, rewriter: &mut Rewriter<'_>) -> Option<Value> {
    let ir = &**rewriter;
    let user = operand.op();
    let is_value = |other: Value| is_same_element(ir, other, fill.value(ir));
    if let Some(pad) = user.cast::<PadOp>(ir) {
        let ty = pad.result_type(ir);
        let is_uniform = ty.has_static_shape(ir) && !pad.nofold(ir) && is_value(pad.uniform_padding(ir)?);
        return is_uniform.then(|| EmptyOp::builder(&[]).build_as(rewriter, ty).result(rewriter));
    }
    // Only the first input looks at the others, which keeps the cost linear.
    let sources = match user.cast::<ConcatOp>(ir) {
        Some(concat) if concat.inputs_uses(ir).get(0) == Some(operand) => concat.inputs(ir),
        None if user.is::<CollapseShapeOp>(ir) || user.is::<ExpandShapeOp>(ir) => {
            // A reshape costs nothing, so in a loop the new fill would be repeated work.
            if user.may_repeat_in(ir, fill.block(ir)?) {
                return None;
            }
            [operand.value(ir)].into()
        }
        _ => return None,
    };
    let unfilled = |source: Value| {
        let fill = source.defined_by::<FillOp>(ir).filter(|fill| is_value(fill.value(ir)))?;
        let output = fill.output(ir);
        rewriter.can_delay_read(output, fill.into(), user).then_some((source, output))
    };
    let mut mapping: Mapping = sources.into_iter().map(unfilled).collect::<Option<_>>()?;
    rewriter.clone_op(user, &mut mapping).result_values(rewriter).next()
}
