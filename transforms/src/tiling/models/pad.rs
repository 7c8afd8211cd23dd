//! Tiles of `tensor.pad`.
//!
//! A tile is a smaller pad, of the part of the source that lies in it. That part is empty for a tile in the border.

use irdl_dialects::linalg::IteratorType;
use irdl_dialects::mixed::ToValue;
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::PadOp;
use irdl_ir::prelude::*;

use super::Bundled;
use crate::tiling::indices::{at_least_zero, compute, difference, least, size_of, sum};
use crate::tiling::{Part, Span, Tileable};

impl Tileable<Bundled> for PadOp {
    fn loop_kinds(self, ir: &Ir) -> List<IteratorType> {
        std::iter::repeat_n(IteratorType::Parallel, self.result_type(ir).rank(ir)).collect()
    }

    fn loop_sizes(self, rewriter: &mut Rewriter<'_>) -> List<Mixed> {
        let mut sizes = List::new();
        for (dimension, size) in
            List::from(self.result_type(rewriter).shape(rewriter)).into_iter().enumerate()
        {
            if size != DYNAMIC {
                sizes.push(size.into());
                continue;
            }
            let inner = size_of(rewriter, self.source(rewriter), dimension);
            let parts =
                [self.low_padding(rewriter)[dimension], inner, self.high_padding(rewriter)[dimension]];
            let size = compute(rewriter, parts, |cx, [low, inner, high]| low.add(cx, inner).add(cx, high));
            sizes.push(size.to_value(rewriter).into());
        }
        sizes
    }

    fn operand_slice(self, rewriter: &mut Rewriter<'_>, operand: Use, tile: &[Span]) -> Option<Slice> {
        if operand != self.source_use(rewriter) {
            return None;
        }
        let mut spans = List::new();
        for (dimension, (span, low)) in tile.iter().zip(self.low_padding(rewriter)).enumerate() {
            let whole = size_of(rewriter, self.source(rewriter), dimension);
            if !span.is_cut {
                spans.push(Span::whole(whole));
                continue;
            }
            let start = difference(rewriter, span.offset, low);
            let end = sum(rewriter, start, span.size);
            let [offset, end] = [start, end].map(|index| clamp(rewriter, index, whole));
            spans.push(Span { offset, size: difference(rewriter, end, offset), ..*span });
        }
        Some(Span::slice(spans))
    }

    fn result_loops(self, ir: &Ir, _: usize) -> Option<List<usize>> {
        Some((0..self.result_type(ir).rank(ir)).collect())
    }

    fn verify_cut(self, ir: &Ir, position: usize) -> Verified {
        let is_negative = |padding: List<Mixed>| padding[position].constant(ir).is_some_and(i64::is_negative);
        ensure!(!is_negative(self.low_padding(ir)), "its padding is negative");
        ensure!(!is_negative(self.high_padding(ir)), "its padding is negative");
        Ok(())
    }

    fn create_tile(self, rewriter: &mut Rewriter<'_>, operands: &[Value], tile: &[Span]) -> Option<Part> {
        let source = operands[self.source_use(rewriter).index()];
        let mut lows = self.low_padding(rewriter);
        let mut highs = self.high_padding(rewriter);
        for (dimension, span) in tile.iter().enumerate().filter(|(_, span)| span.is_cut) {
            let before_source = difference(rewriter, lows[dimension], span.offset);
            lows[dimension] = clamp(rewriter, before_source, span.size);
            let parts = [span.size, lows[dimension], size_of(rewriter, source, dimension)];
            highs[dimension] =
                compute(rewriter, parts, |cx, [all, low, inner]| all.sub(cx, low).sub(cx, inner));
        }
        // A pad's type cannot say less than its operands do, so static numbers are hidden where the tile has none.
        for (high, _) in highs.iter_mut().zip(tile).filter(|(_, span)| span.size.to_static() == DYNAMIC) {
            *high = high.to_value(rewriter).into();
        }
        let ty = self.result_type(rewriter).with_shape(rewriter, &Span::slice(tile.iter().copied()).shape());
        let pad =
            Self::mixed_builder(source, &lows, &highs).nofold(self.nofold(rewriter)).build_as(rewriter, ty);
        rewriter.clone_blocks(self.region(rewriter), pad.region(rewriter), &mut Mapping::new());
        let body = pad.region(rewriter).entry(rewriter)?;
        for (inner, span) in pad.indices(rewriter).into_iter().zip(tile) {
            let uses: List<Use> = inner.uses(rewriter).collect();
            if uses.is_empty() {
                continue;
            }
            let outer = rewriter.at(InsertionPoint::start(rewriter, body), |rewriter| {
                sum(rewriter, span.offset, inner.into()).to_value(rewriter)
            });
            for operand in uses {
                rewriter.set_operand(operand, outer);
            }
        }
        Some(Part::of(rewriter, pad))
    }
}

/// The number between 0 and `limit` that is nearest to `number`.
fn clamp(rewriter: &mut Rewriter<'_>, number: Mixed, limit: Mixed) -> Mixed {
    let raised = at_least_zero(rewriter, number);
    least(rewriter, raised, limit)
}
