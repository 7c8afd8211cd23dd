//! Rewrites the ops that only move the elements of a filled tensor, and so are fills themselves.
//!
//! ```text
//! %filled = linalg.fill ins(%x) outs(%a)
//! %turned = linalg.transpose ins(%filled) outs(%b)    // is linalg.fill ins(%x) outs(%b)
//! ```

use irdl_ir::prelude::*;

use crate::linalg::{CopyOp, FillOp, PackOp, TransposeOp};
use crate::mixed::{Mixed, ToValue};
use crate::shape;
use crate::slice::Slice;
use crate::tensor::{
    CollapseShapeOp, ConcatOp, DimOp, EmptyOp, ExpandShapeOp, ExtractOp, InsertSliceOp, PadOp,
};
use crate::tensor::{add_sizes, is_same_element};

/// How many insertions in a row into a filled tensor are looked at.
const INSERTION_LIMIT: usize = 16;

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
        let is_uniform = !pad.nofold(ir) && is_value(pad.uniform_padding(ir)?);
        return is_uniform.then(|| empty_like_padded(pad, rewriter));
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

/// Builds an empty tensor of the shape that `pad` gives.
fn empty_like_padded(pad: PadOp, rewriter: &mut Rewriter<'_>) -> Value {
    let ty = pad.result_type(rewriter);
    let widths = pad.low_padding(rewriter).into_iter().zip(pad.high_padding(rewriter));
    let mut sizes = List::new();
    for (dimension, (low, high)) in widths.enumerate() {
        if ty.shape(rewriter)[dimension] == DYNAMIC {
            let size = DimOp::size(rewriter, pad.source(rewriter), dimension);
            sizes.push(add_sizes(rewriter, &[low, high, size]).to_value(rewriter));
        }
    }
    EmptyOp::builder(&sizes).build_as(rewriter, ty).result(rewriter)
}

/// Where a tensor is padded with the fill's value and inserted into the filled tensor, the border is there already,
/// unless an insertion in between has written over it.
pub fn insert_without_padding(fill: FillOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let insertion_at = |operand: Use| {
        let insert: InsertSliceOp = operand.op().cast(ir)?;
        (insert.dest_use(ir) == operand).then_some(insert)
    };
    let firsts: List<_> = fill.result_tensors(ir).first()?.uses(ir).filter_map(insertion_at).collect();
    let mut untouched = Vec::new();
    for first in firsts {
        let chain =
            std::iter::successors(Some(first), |insert| insertion_at(insert.result(ir).single_use(ir)?));
        let mut written: Vec<Slice> = Vec::new();
        for insert in chain.take(INSERTION_LIMIT) {
            let slice = insert.slice(ir);
            if written.iter().all(|earlier| are_apart(earlier, &slice)) {
                untouched.push(insert);
            }
            written.push(slice);
        }
    }
    let value = fill.value(ir);
    let mut changed = false;
    for insert in untouched {
        changed |= skip_padding(insert, value, rewriter).is_some();
    }
    changed.then_some(())
}

/// Whether static numbers show that one slice ends before the other starts, in some dimension.
fn are_apart(left: &Slice, right: &Slice) -> bool {
    let span = |slice: &Slice, dimension: usize| {
        let start = slice.offsets[dimension].to_static();
        let end = shape::add(start, slice.sizes[dimension].to_static());
        (end != DYNAMIC && slice.strides[dimension] == Mixed::Static(1)).then_some(start..end)
    };
    (0..left.sizes.len()).any(|dimension| {
        let spans = span(left, dimension).zip(span(right, dimension));
        spans.is_some_and(|(left, right)| left.end <= right.start || right.end <= left.start)
    })
}

/// Inserts the source of a pad, further in by the low padding, into a slice that holds `value` already.
fn skip_padding(insert: InsertSliceOp, value: Value, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let pad: PadOp = insert.source(ir).defined_by(ir)?;
    let source = pad.source(ir);
    let outer = insert.slice(ir);
    let low = pad.low_padding(ir);
    let is_plain =
        low.len() == outer.sizes.len() && outer.strides.iter().all(|&stride| stride == Mixed::Static(1));
    let mut widths = low.iter().copied().chain(pad.high_padding(ir));
    let cuts = widths.any(|width| width.constant(ir).is_some_and(i64::is_negative));
    if !is_plain || cuts || !is_same_element(ir, pad.uniform_padding(ir)?, value) {
        return None;
    }
    // An empty source may lie at the very end, where no static slice may start.
    let whole = insert.dest_type(ir).shape(ir);
    let fits = |dimension: usize| {
        let start = shape::add(outer.offsets[dimension].to_static(), low[dimension].to_static());
        let end = shape::add(start, pad.source_type(ir).shape(ir)[dimension].max(1));
        whole[dimension] == DYNAMIC || end <= whole[dimension]
    };
    if !(0..low.len()).all(fits) || !rewriter.can_delay_read(source, *pad, *insert) {
        return None;
    }

    rewriter.position_before(insert);
    let offsets =
        outer.offsets.iter().zip(&low).map(|(&offset, &low)| add_sizes(rewriter, &[low, offset])).collect();
    let sizes = (0..low.len()).map(|dimension| DimOp::size(rewriter, source, dimension)).collect();
    let inner = Slice::with_unit_strides(offsets, sizes);
    let replacement = InsertSliceOp::create(rewriter, source, insert.dest(rewriter), &inner);
    rewriter.replace_with(insert, replacement);
    Some(())
}
