//! Turns a pad into fills of its border and an insertion of its source, which shows where the source will go.

use irdl_dialects::linalg::FillOp;
use irdl_dialects::tensor::{ExtractSliceOp, InsertSliceOp, PadOp};
use irdl_ir::prelude::*;

use super::plain_type;
use super::structured::{is_fillable, new_empty, tied_destination};
use super::tiles::{Tile, around, as_slice, intersection, whole};
use super::views::{View, index_map, reshape, viewed};

/// A pad of static sizes, with one value for the whole border.
pub(super) struct StaticPad {
    pub op: PadOp,
    pub source: Value,
    pub ty: RankedTensorType,
    /// Where the source lies in the result.
    pub inner: Tile,
    padding: Value,
}

impl StaticPad {
    pub fn of(ir: &Ir, op: PadOp) -> Option<Self> {
        // The body goes, so it must do nothing but give the padding.
        if !op.region(ir).ops(ir).all(|inner| inner.has_no_effects(ir)) {
            return None;
        }
        let source = op.source(ir);
        let ty = plain_type(ir, op.result(ir))?;
        let padding = op.uniform_padding(ir).filter(|it| it.region(ir) != Some(op.region(ir)))?;
        let sizes = plain_type(ir, source)?.shape(ir);
        let low = op.low_padding(ir);
        let range = |it: usize| {
            let start =
                low[it].constant(ir).filter(|start| (0..=ty.shape(ir)[it] - sizes[it]).contains(start))?;
            Some(start..start + sizes[it])
        };
        let inner = (0..sizes.len()).map(range).collect::<Option<_>>()?;
        is_fillable(ir, padding.ty(ir)).then_some(Self { op, source, ty, inner, padding })
    }

    pub fn lower(&self, rw: &mut Rewriter<'_>) {
        rw.position_before(self.op);
        let padded =
            self.before_reshape(rw).unwrap_or_else(|| self.surround(rw, self.source, self.ty, &self.inner));
        rw.replace_op(self.op, &[padded]);
    }

    /// Pads what an op computed rather than a view of it with other dimensions of size 1, which that op could not
    /// write through.
    fn before_reshape(&self, rw: &mut Rewriter<'_>) -> Option<Value> {
        let (computed, _) = viewed(rw, self.source)
            .filter(|&(it, view)| view == View::Reshaped && tied_destination(rw, it).is_some())?;
        let map = index_map(rw, self.source, computed)?;
        let padded = self.ty.shape(rw);
        let place = |index: &AffineExpr| {
            index.as_dim(rw).map_or((1, 0..1), |it| (padded[it], self.inner[it].clone()))
        };
        let (shape, inner): (List<i64>, Tile) = map.results(rw).iter().map(place).unzip();
        let ty = Some(self.ty.with_shape(rw, &shape))
            .filter(|ty| ty.element_count(rw) == self.ty.element_count(rw))?;
        let padded = self.surround(rw, computed, ty, &inner);
        Some(reshape(rw, padded, ty, self.ty))
    }

    /// Creates one tile of the result, which must hold some of the source.
    pub fn create_part(&self, rw: &mut Rewriter<'_>, tile: &Tile) -> Value {
        let covered = intersection(&self.inner, tile).unwrap_or_else(|| tile.clone());
        let within = |outer: &Tile| -> Tile {
            covered
                .iter()
                .zip(outer.iter())
                .map(|(it, outer)| it.start - outer.start..it.end - outer.start)
                .collect()
        };
        let part = ExtractSliceOp::create(rw, self.source, &as_slice(&within(&self.inner)), None).result(rw);
        let ty = self.ty.with_shape(rw, &as_slice(tile).shape());
        if covered == *tile { part } else { self.surround(rw, part, ty, &within(tile)) }
    }

    /// Creates a tensor that has `source` at `inner`, and the padding around it.
    fn surround(&self, rw: &mut Rewriter<'_>, source: Value, ty: RankedTensorType, inner: &Tile) -> Value {
        let mut padded = new_empty(rw, ty);
        for side in around(&whole(ty.shape(rw)), inner).iter().map(as_slice) {
            let border = ExtractSliceOp::create(rw, padded, &side, None).result(rw);
            let filled = FillOp::create(rw, self.padding, border).result_at(rw, 0);
            padded = InsertSliceOp::create(rw, filled, padded, &side).result(rw);
        }
        InsertSliceOp::create(rw, source, padded, &as_slice(inner)).result(rw)
    }
}
