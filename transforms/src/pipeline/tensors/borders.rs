//! Lets a convolution or a pooling read its input where it is, and pad only the strips along the border.
//!
//! That is for an input which no op of the function computes, and which could only be padded by copying it. Each
//! element of the result is still computed by one op, from the same numbers in the same order.

use std::ops::Range;

use irdl_dialects::linalg::AnyStructured;
use irdl_dialects::tensor::{ExtractSliceOp, InsertSliceOp};
use irdl_ir::prelude::*;

use super::pads::UniformPad;
use super::structured::{is_repeatable, repeat};
use super::tiles::{ALL, Tile, around, as_slice, intersection, whole};
use super::{is_tensor, plain_type};
use crate::bufferize::Exposure;

/// How a window slides along one padded dimension.
struct Slide {
    dimension: usize,
    /// The loop that moves the window, and the dimension of the result that it indexes.
    position: usize,
    output: usize,
    stride: i64,
    width: i64,
}

pub(super) fn peel(rw: &mut Rewriter<'_>, pad: &UniformPad, exposure: &Exposure) -> Matched {
    // A source that an op computes can be computed in its place in the padded tensor, at no cost.
    if pad.source.tied_destination(rw).is_some() {
        return None;
    }
    let input = pad.op.result(rw).single_use(rw)?;
    let op = input.op().cast::<AnyStructured>(rw).filter(|op| op.block(rw) == pad.op.block(rw))?;
    if !is_repeatable(rw, op) || exposure.contains(pad.source) || exposure.is_touched_by(rw, *op) {
        return None;
    }
    let result = op.result_values(rw).next()?;
    let destination = result.tied_destination(rw).filter(|&it| it != input)?;
    let maps = op.indexing_maps(rw);
    let inner = pad.inner(rw)?;
    let padded = whole(pad.ty.shape(rw));
    let outputs = whole(plain_type(rw, result)?.shape(rw));
    let slide = |dimension| Slide::along(rw, op, &maps, input, dimension);
    let slides: Vec<Slide> =
        (0..padded.len()).filter(|&it| padded[it] != inner[it]).map(slide).collect::<Option<_>>()?;

    let mut middle = outputs.clone();
    for slide in &slides {
        middle[slide.output] = slide.steps_within(&inner[slide.dimension], outputs[slide.output].end)?;
    }
    let read_by = |tile: &Tile| {
        let mut read = padded.clone();
        slides.iter().for_each(|slide| read[slide.dimension] = slide.covered_by(&tile[slide.output]));
        read
    };
    let strips = around(&outputs, &middle);
    let volume = |tile: &Tile| -> i128 {
        tile.iter().filter(|&range| *range != ALL).map(|range| i128::from(range.end - range.start)).product()
    };
    let copied: i128 = strips
        .iter()
        .map(|strip| Some(volume(&intersection(&inner, &read_by(strip))?)))
        .sum::<Option<_>>()?;
    if 2 * copied > volume(&inner) {
        return None;
    }

    rw.position_before(op);
    let mut updated = destination.value(rw);
    for tile in [middle].into_iter().chain(strips) {
        let mut operands: List<Value> = op.operands(rw).collect();
        operands[destination.index()] = updated;
        for (index, operand) in operands.iter_mut().enumerate() {
            if index == input.index() {
                continue;
            }
            let Some(ty) = plain_type(rw, *operand) else { continue };
            let mut part = whole(ty.shape(rw));
            for (range, index) in part.iter_mut().zip(maps[index].results(rw)) {
                if let Some(slide) = slides.iter().find(|slide| index.as_dim(rw) == Some(slide.position)) {
                    range.clone_from(&tile[slide.output]);
                }
            }
            if part != whole(ty.shape(rw)) {
                let slice = as_slice(rw, &part, *operand);
                *operand = ExtractSliceOp::create(rw, *operand, &slice, None).result(rw);
            }
        }
        operands[input.index()] = pad.create_part(rw, &inner, &read_by(&tile));
        let computed = repeat(rw, op, operands);
        let slice = as_slice(rw, &tile, updated);
        updated = InsertSliceOp::create(rw, computed, updated, &slice).result(rw);
    }
    rw.replace_op(op, &[updated]);
    rw.erase_op(pad.op);
    Some(())
}

impl Slide {
    fn along(ir: &Ir, op: AnyStructured, maps: &[AffineMap], input: Use, dimension: usize) -> Option<Self> {
        let index = maps[input.index()].results(ir)[dimension];
        let outputs = maps.last()?.results(ir);
        let mut terms = List::new();
        add_terms(ir, index, &mut terms)?;
        let indexed_by = |position: usize| outputs.iter().position(|it| it.as_dim(ir) == Some(position));
        let moving = terms.iter().position(|term| indexed_by(term.0).is_some())?;
        let (position, stride) = terms.remove(moving);

        // Every other index must be cut by this loop alone, or not at all.
        let indices = || {
            let shapes = op.operands(ir).map(|it| plain_type(ir, it).map_or(&[][..], |ty| ty.shape(ir)));
            shapes.zip(maps).flat_map(|(shape, map)| shape.iter().copied().zip(map.results(ir)))
        };
        let uses = |index: &&AffineExpr| index.uses_dim(ir, position);
        let is_simple = op.operands(ir).all(|it| !is_tensor(ir, it) || plain_type(ir, it).is_some())
            && maps.last()?.is_projected_permutation(ir, true)
            && maps[input.index()].results(ir).iter().filter(uses).count() == 1
            && (maps.iter().enumerate().filter(|&(operand, _)| operand != input.index()))
                .all(|(_, map)| map.results(ir).iter().filter(uses).all(|index| index.as_dim(ir).is_some()));
        let reach = |width: i64, &(other, dilation): &(usize, i64)| {
            if indexed_by(other).is_some() {
                return None;
            }
            let (size, _) =
                indices().find(|&(size, index)| size != DYNAMIC && index.as_dim(ir) == Some(other))?;
            width.checked_add((size - 1).checked_mul(dilation)?)
        };
        // The loop is cut to a static length, which every operand that it indexes must be able to state.
        if indices().any(|(size, index)| size == DYNAMIC && index.uses_dim(ir, position)) {
            return None;
        }
        let output = indexed_by(position)?;
        let width = terms.iter().try_fold(1, reach)?;
        is_simple.then_some(Self { dimension, position, output, stride, width })
    }

    /// Those of the first `count` steps whose window lies in `range`, if there are any.
    fn steps_within(&self, range: &Range<i64>, count: i64) -> Option<Range<i64>> {
        let first = -(-range.start).div_euclid(self.stride);
        let last = (range.end - self.width).div_euclid(self.stride);
        Some(first..count.min(last + 1)).filter(|steps| !steps.is_empty())
    }

    fn covered_by(&self, steps: &Range<i64>) -> Range<i64> {
        steps.start * self.stride..(steps.end - 1) * self.stride + self.width
    }
}

/// Lists the loops of `index` with their factors, if it is a sum of positive multiples of loops.
fn add_terms(cx: &Context, index: AffineExpr, terms: &mut List<(usize, i64)>) -> Option<()> {
    let term = match index.kind(cx) {
        AffineExprKind::Add(left, right) => {
            return add_terms(cx, left, terms).and(add_terms(cx, right, terms));
        }
        AffineExprKind::Mul(left, right) => (left.as_dim(cx)?, right.as_constant(cx).filter(|&it| it > 0)?),
        _ => (index.as_dim(cx)?, 1),
    };
    terms.push(term);
    Some(())
}
