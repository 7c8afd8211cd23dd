//! Tensors whose parts lie side by side. As chains of insertions, they show where each part will go.

use irdl_dialects::linalg::AnyStructured;
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::{ConcatOp, ExtractSliceOp, InsertSliceOp};
use irdl_ir::prelude::*;

use super::structured::{Pointwise, is_empty, is_repeatable, new_empty, repeat};
use super::tiles::band;
use super::{is_tensor, plain_type};
use crate::bufferize::Exposure;
use crate::pipeline::sizes::{Formula, Sizes, add, shape_of, size_of, sizes_of};

/// Creates the insertions that put parts side by side, which have the sizes of `models`. `part` creates each, from
/// its position and its place.
fn assemble(
    rw: &mut Rewriter<'_>,
    ty: RankedTensorType,
    axis: usize,
    models: &[Value],
    mut part: impl FnMut(&mut Rewriter<'_>, usize, &Slice) -> Value,
) -> Value {
    let mut sizes = sizes_of(rw, models[0]);
    let mut places = Vec::new();
    let mut end = Mixed::Static(0);
    for &model in models {
        let length = size_of(rw, model, axis);
        places.push(band(&sizes, axis, end, length));
        end = add(rw, end, length);
    }
    sizes[axis] = end;
    let mut whole = new_empty(rw, ty, &sizes);
    for (position, place) in places.iter().enumerate() {
        let part = part(rw, position, place);
        whole = InsertSliceOp::create(rw, part, whole, place).result(rw);
    }
    whole
}

/// Whether `ty` states just those sizes that the types of its parts imply.
fn is_made_of(ir: &Ir, ty: RankedTensorType, axis: usize, parts: &[Value]) -> bool {
    let shape = ty.shape(ir);
    let fits = |&part: &Value| {
        let own = plain_type(ir, part).map_or(&[][..], |ty| ty.shape(ir));
        own.len() == shape.len() && (0..shape.len()).all(|it| it == axis || own[it] == shape[it])
    };
    !parts.is_empty()
        && parts.iter().all(fits)
        && parts.iter().any(|&part| shape_of(ir, part)[axis] == DYNAMIC) == (shape[axis] == DYNAMIC)
}

pub(super) fn lower(rw: &mut Rewriter<'_>, concat: ConcatOp) -> Matched {
    let ty = plain_type(rw, concat.result(rw))?;
    let axis = concat.dim(rw) as usize;
    let parts = concat.inputs(rw);
    if !is_made_of(rw, ty, axis, &parts) {
        return None;
    }
    rw.position_before(concat);
    let whole = assemble(rw, ty, axis, &parts, |_, position, _| parts[position]);
    rw.replace_op(concat, &[whole]);
    Some(())
}

/// A tensor with one user, which is made of parts that lie side by side.
struct Concatenation {
    axis: usize,
    /// From the first part to the last.
    insertions: Vec<InsertSliceOp>,
    parts: Vec<Value>,
}

impl Concatenation {
    fn of(ir: &Ir, mut whole: Value) -> Option<Self> {
        let ty = plain_type(ir, whole)?;
        let last = whole.defined_by::<InsertSliceOp>(ir)?.slice(ir);
        let axis = last.offsets.iter().position(|offset| offset.constant(ir) != Some(0))?;
        let mut sizes = Sizes::default();
        let shape = sizes.shape(ir, whole);
        let zero = Formula::default();
        let mut insertions = Vec::new();
        let mut end = shape[axis].clone();
        while end != zero {
            let insertion = whole.single_use(ir).and(whole.defined_by::<InsertSliceOp>(ir))?;
            let slice = insertion.slice(ir);
            for (dimension, size) in shape.iter().enumerate() {
                let start = sizes.number(ir, slice.offsets[dimension]);
                let stop = sizes.number(ir, slice.sizes[dimension]).plus(&start);
                let fits = if dimension == axis { stop == end } else { start == zero && stop == *size };
                if !fits || slice.strides[dimension] != Mixed::Static(1) {
                    return None;
                }
            }
            end = sizes.number(ir, slice.offsets[axis]);
            insertions.push(insertion);
            whole = insertion.dest(ir);
        }
        insertions.reverse();
        let parts: Vec<Value> = insertions.iter().map(|insertion| insertion.source(ir)).collect();
        (is_empty(ir, whole) && is_made_of(ir, ty, axis, &parts)).then_some(Self { axis, insertions, parts })
    }

    /// Whether some part exists for others too, so that it cannot simply be computed in its place.
    fn needs_copies(&self, ir: &Ir) -> bool {
        self.parts.iter().any(|&part| part.single_use(ir).is_none() || part.tied_destination(ir).is_none())
    }
}

/// Applies an elementwise op to each part of a concatenation, which then need not be copied together first.
pub(super) fn distribute(rw: &mut Rewriter<'_>, op: AnyStructured, exposure: &Exposure) -> Matched {
    if !op.operands(rw).any(|operand| operand.defined_by::<InsertSliceOp>(rw).is_some()) {
        return None;
    }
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
    let whole = assemble(rw, ty, parts.axis, &parts.parts, |rw, position, place| {
        let part = parts.parts[position];
        let mut operands = op.operands(rw).collect::<List<_>>();
        for other in pointwise.inputs().filter(|&other| other != input) {
            let value = other.value(rw);
            let indices = pointwise.maps[other.index()].results(rw);
            if let Some(cut) = indices.iter().position(|index| index.as_dim(rw) == Some(parts.axis)) {
                let slice =
                    band(&sizes_of(rw, value), cut, place.offsets[parts.axis], place.sizes[parts.axis]);
                operands[other.index()] = ExtractSliceOp::create(rw, value, &slice, None).result(rw);
            }
        }
        operands[input.index()] = part;
        operands[pointwise.destination.index()] = new_empty(rw, ty, &place.sizes);
        repeat(rw, op, operands)
    });
    rw.replace_op(op, &[whole]);
    parts.insertions.into_iter().rev().for_each(|insertion| rw.erase_op(insertion));
    Some(())
}
