//! Tensors whose parts lie side by side. As chains of insertions, they show where each part will go.

use std::ops::Range;

use irdl_dialects::linalg::AnyStructured;
use irdl_dialects::tensor::{ConcatOp, ExtractSliceOp, InsertSliceOp};
use irdl_ir::prelude::*;

use super::structured::{Pointwise, is_empty, is_repeatable, new_empty, repeat, tied_destination};
use super::tiles::{as_slice, band};
use super::{is_tensor, plain_type};
use crate::bufferize::Exposure;

/// Creates the insertions that put parts side by side. `part` creates each, from its position and its range.
fn assemble(
    rw: &mut Rewriter<'_>,
    ty: RankedTensorType,
    axis: usize,
    sizes: &[i64],
    mut part: impl FnMut(&mut Rewriter<'_>, usize, Range<i64>) -> Value,
) -> Value {
    let mut whole = new_empty(rw, ty);
    let mut start = 0;
    for (position, &size) in sizes.iter().enumerate() {
        let part = part(rw, position, start..start + size);
        let slice = as_slice(&band(ty.shape(rw), axis, start..start + size));
        whole = InsertSliceOp::create(rw, part, whole, &slice).result(rw);
        start += size;
    }
    whole
}

pub(super) fn lower(rw: &mut Rewriter<'_>, concat: ConcatOp) -> Matched {
    let ty = plain_type(rw, concat.result(rw))?;
    let axis = concat.dim(rw) as usize;
    let parts = concat.inputs(rw);
    let sizes: List<i64> =
        parts.iter().map(|&part| Some(plain_type(rw, part)?.shape(rw)[axis])).collect::<Option<_>>()?;
    rw.position_before(concat);
    let whole = assemble(rw, ty, axis, &sizes, |_, position, _| parts[position]);
    rw.replace_op(concat, &[whole]);
    Some(())
}

/// A tensor with one user, which is made of parts that lie side by side.
struct Concatenation {
    axis: usize,
    /// From the first part to the last.
    insertions: Vec<InsertSliceOp>,
    sizes: Vec<i64>,
}

impl Concatenation {
    fn of(ir: &Ir, mut whole: Value) -> Option<Self> {
        let shape = plain_type(ir, whole)?.shape(ir);
        let last = whole.defined_by::<InsertSliceOp>(ir)?.slice(ir).shape();
        let axis = (0..shape.len()).find(|&dimension| last[dimension] != shape[dimension])?;
        let mut insertions = Vec::new();
        let mut sizes = Vec::new();
        let mut end = shape[axis];
        while end > 0 {
            let insertion = whole.single_use(ir).and(whole.defined_by::<InsertSliceOp>(ir))?;
            let part = plain_type(ir, insertion.source(ir)).filter(|part| part.rank(ir) == shape.len())?;
            let size = part.shape(ir)[axis];
            if insertion.slice(ir) != as_slice(&band(shape, axis, end - size..end)) {
                return None;
            }
            insertions.push(insertion);
            sizes.push(size);
            whole = insertion.dest(ir);
            end -= size;
        }
        insertions.reverse();
        sizes.reverse();
        is_empty(ir, whole).then_some(Self { axis, insertions, sizes })
    }

    /// Whether some part exists for others too, so that it cannot simply be computed in its place.
    fn needs_copies(&self, ir: &Ir) -> bool {
        let mut parts = self.insertions.iter().map(|insertion| insertion.source(ir));
        parts.any(|part| part.single_use(ir).is_none() || tied_destination(ir, part).is_none())
    }
}

/// Applies an elementwise op to each part of a concatenation, which then need not be copied together first.
pub(super) fn distribute(rw: &mut Rewriter<'_>, op: AnyStructured, exposure: &Exposure) -> Matched {
    let pointwise = Pointwise::of(rw, *op).filter(|it| it.has_empty_destination(rw))?;
    if exposure.is_touched_by(rw, *op) {
        return None;
    }
    let ty = plain_type(rw, pointwise.result(rw))?;
    let (input, parts) = pointwise.inputs().find_map(|input| {
        let parts = Concatenation::of(rw, input.value(rw))?;
        let is_near = parts.insertions[0].block(rw) == op.block(rw);
        let can_wait = parts.insertions.iter().all(|insertion| !exposure.contains(insertion.source(rw)));
        (is_near && can_wait && parts.needs_copies(rw) && pointwise.is_aligned(rw, input))
            .then_some((input, parts))
    })?;
    let can_be_cut = |(operand, map): (Value, &AffineMap)| {
        !is_tensor(rw, operand)
            || (plain_type(rw, operand).is_some() && map.is_projected_permutation(rw, true))
    };
    if !is_repeatable(rw, op) || !op.operands(rw).zip(&pointwise.maps).all(can_be_cut) {
        return None;
    }

    rw.position_before(op);
    let whole = assemble(rw, ty, parts.axis, &parts.sizes, |rw, position, range| {
        let part = parts.insertions[position].source(rw);
        let mut operands = op.operands(rw).collect::<List<_>>();
        for other in pointwise.inputs().filter(|&other| other != input) {
            let value = other.value(rw);
            let indices = pointwise.maps[other.index()].results(rw);
            if let Some(cut) = indices.iter().position(|index| index.as_dim(rw) == Some(parts.axis))
                && let Some(ty) = plain_type(rw, value)
            {
                let slice = as_slice(&band(ty.shape(rw), cut, range.clone()));
                operands[other.index()] = ExtractSliceOp::create(rw, value, &slice, None).result(rw);
            }
        }
        operands[input.index()] = part;
        operands[pointwise.destination.index()] =
            new_empty(rw, part.ty(rw).with_element_type_or_self(rw, ty.element_type(rw)));
        repeat(rw, op, operands)
    });
    rw.replace_op(op, &[whole]);
    parts.insertions.into_iter().rev().for_each(|insertion| rw.erase_op(insertion));
    Some(())
}
