//! Turns a pad into fills of its border and an insertion of its source, which shows where the source will go.

use irdl_dialects::linalg::FillOp;
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::{ExtractSliceOp, InsertSliceOp, PadOp};
use irdl_ir::prelude::*;

use super::plain_type;
use super::structured::{is_fillable, new_empty};
use super::tiles::{ALL, Tile, as_slice, intersection, whole};
use super::views::{View, index_map, reshape, viewed};
use crate::pipeline::sizes::{add, shape_of, sizes_of};

/// How many elements come before the source in one dimension, and how many after it.
type Border = [i64; 2];

/// A pad whose border has static widths, and one value throughout.
pub(super) struct UniformPad {
    pub op: PadOp,
    pub source: Value,
    pub ty: RankedTensorType,
    pub borders: List<Border>,
    padding: Value,
}

impl UniformPad {
    pub fn of(ir: &Ir, op: PadOp) -> Option<Self> {
        // The body goes, so it must do nothing but give the padding.
        if !op.region(ir).ops(ir).all(|inner| inner.has_no_effects(ir)) {
            return None;
        }
        let source = op.source(ir);
        let ty = plain_type(ir, op.result(ir))?;
        let padding = op.uniform_padding(ir).filter(|it| it.region(ir) != Some(op.region(ir)))?;
        let sizes = plain_type(ir, source)?.shape(ir);
        let (low, high) = (op.low_padding(ir), op.high_padding(ir));
        let border = |it: usize| {
            let width = |width: Mixed| width.constant(ir).filter(|&width| width >= 0);
            let [before, after] = [width(low[it])?, width(high[it])?];
            let added = before.checked_add(after)?;
            let padded = if sizes[it] == DYNAMIC { DYNAMIC } else { sizes[it].checked_add(added)? };
            (padded == ty.shape(ir)[it]).then_some([before, after])
        };
        let borders = (0..sizes.len()).map(border).collect::<Option<_>>()?;
        is_fillable(ir, padding.ty(ir)).then_some(Self { op, source, ty, borders, padding })
    }

    /// Where the source lies in the result, unless a dynamic dimension is padded.
    pub fn inner(&self, ir: &Ir) -> Option<Tile> {
        let shifted = |(range, &[before, after]): (std::ops::Range<i64>, &Border)| {
            if range == ALL { (before + after == 0).then_some(ALL) } else { Some(before..before + range.end) }
        };
        whole(shape_of(ir, self.source)).into_iter().zip(&self.borders).map(shifted).collect()
    }

    pub fn lower(&self, rw: &mut Rewriter<'_>) {
        rw.position_before(self.op);
        let padded = self.before_reshape(rw).unwrap_or_else(|| self.surround(rw, self.source, &self.borders));
        rw.replace_op(self.op, &[padded]);
    }

    /// Pads what an op computed rather than a view of it with other dimensions of size 1, which that op could not
    /// write through.
    fn before_reshape(&self, rw: &mut Rewriter<'_>) -> Option<Value> {
        let (computed, _) = viewed(rw, self.source)
            .filter(|&(it, view)| view == View::Reshaped && it.tied_destination(rw).is_some())?;
        let map = index_map(rw, self.source, computed)?;
        let border = |index: &AffineExpr| index.as_dim(rw).map_or([0, 0], |it| self.borders[it]);
        let borders: List<Border> = map.results(rw).iter().map(border).collect();
        let padded_count = |borders: &[Border]| borders.iter().filter(|&&border| border != [0, 0]).count();
        if padded_count(&borders) != padded_count(&self.borders) {
            return None;
        }
        let padded = self.surround(rw, computed, &borders);
        let ty = padded.ty(rw).cast(rw).expect("it is built from a ranked type");
        Some(reshape(rw, padded, ty, self.ty))
    }

    /// Creates one tile of the result, which must hold some of the source. That lies at `inner`.
    pub fn create_part(&self, rw: &mut Rewriter<'_>, inner: &Tile, tile: &Tile) -> Value {
        let covered = intersection(inner, tile).unwrap_or_else(|| tile.clone());
        let in_source: Tile = covered
            .iter()
            .zip(inner)
            .map(|(it, inner)| it.start - inner.start..it.end - inner.start)
            .collect();
        let slice = as_slice(rw, &in_source, self.source);
        let part = ExtractSliceOp::create(rw, self.source, &slice, None).result(rw);
        let borders: List<Border> =
            covered.iter().zip(tile).map(|(it, tile)| [it.start - tile.start, tile.end - it.end]).collect();
        if covered == *tile { part } else { self.surround(rw, part, &borders) }
    }

    /// Creates a tensor that has `source` with the padding around it.
    fn surround(&self, rw: &mut Rewriter<'_>, source: Value, borders: &[Border]) -> Value {
        let inner = sizes_of(rw, source);
        let outer: List<Mixed> = inner
            .iter()
            .zip(borders)
            .map(|(&size, [before, after])| add(rw, size, (before + after).into()))
            .collect();
        let mut padded = new_empty(rw, self.ty, &outer);
        // What is neither filled nor known to be border yet.
        let mut rest = Slice::with_unit_strides(outer.iter().map(|_| Mixed::Static(0)).collect(), outer);
        for (dimension, &[before, after]) in borders.iter().enumerate() {
            for (width, is_before) in [(before, true), (after, false)].into_iter().filter(|side| side.0 > 0) {
                rest.offsets[dimension] =
                    if is_before { 0.into() } else { add(rw, inner[dimension], before.into()) };
                rest.sizes[dimension] = width.into();
                let border = ExtractSliceOp::create(rw, padded, &rest, None).result(rw);
                let filled = FillOp::create(rw, self.padding, border).result_at(rw, 0);
                padded = InsertSliceOp::create(rw, filled, padded, &rest).result(rw);
            }
            rest.offsets[dimension] = before.into();
            rest.sizes[dimension] = inner[dimension];
        }
        InsertSliceOp::create(rw, source, padded, &rest).result(rw)
    }
}
