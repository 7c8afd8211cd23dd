//! Tiles of structured ops, and of `softmax`.
//!
//! The op for a tile keeps the indexing maps, and its loops start from 0. Iteration `i` of the tile is iteration
//! `offset + i` of the whole op. For a linear index, `index(offset + i) = index(offset) - index(0) + index(i)`, so the
//! tile finds the right element in a slice that starts at `index(offset) - index(0)`. An index that divides has no such
//! slice, and one that runs backwards would need it to start before the operand. Their loops cannot be cut.

use irdl_dialects::arith::{self, FastMath, FloatBinaryOp};
use irdl_dialects::linalg::{AnyStructured, IndexOp, IteratorType, SoftmaxOp};
use irdl_dialects::mixed::ToValue;
use irdl_dialects::slice::Slice;
use irdl_ir::prelude::*;

use super::Bundled;
use crate::linear::Linear;
use crate::tiling::indices::{at_least_zero, evaluate, size_of, sizes_of, sum};
use crate::tiling::{Part, Reordering, Span, Tileable, copy_onto};

impl Tileable<Bundled> for AnyStructured {
    /// A loop that is called parallel may still write an element twice, if no dimension of a destination is its own.
    fn loop_kinds(self, ir: &Ir) -> List<IteratorType> {
        let mut kinds = self.iterator_types(ir);
        for map in &self.indexing_maps(ir)[self.destinations(ir).range()] {
            for (position, kind) in kinds.iter_mut().enumerate() {
                if !map.results(ir).contains(&AffineExpr::dim(ir, position)) {
                    *kind = IteratorType::Reduction;
                }
            }
        }
        kinds
    }

    fn loop_sizes(self, rewriter: &mut Rewriter<'_>) -> List<Mixed> {
        let sources = self.size_sources(rewriter);
        sources.into_iter().map(|(operand, dimension)| size_of(rewriter, operand, dimension)).collect()
    }

    fn operand_slice(self, rewriter: &mut Rewriter<'_>, operand: Use, tile: &[Span]) -> Option<Slice> {
        let indices = List::from(self.indexing_maps(rewriter)[operand.index()].results(rewriter));
        if indices.is_empty() {
            return None;
        }
        let whole = operand.value(rewriter);
        let span = |(dimension, index)| {
            indexed_span(rewriter, index, tile)
                .unwrap_or_else(|| Span::whole(size_of(rewriter, whole, dimension)))
        };
        Some(Span::slice(indices.into_iter().enumerate().map(span)))
    }

    fn result_loops(self, ir: &Ir, result: usize) -> Option<List<usize>> {
        let map = self.indexing_maps(ir)[self.destinations(ir).get(result)?.index()];
        if !map.is_projected_permutation(ir, false) {
            return None;
        }
        map.results(ir).iter().map(|index| index.as_dim(ir)).collect()
    }

    fn verify_cut(self, ir: &Ir, position: usize) -> Verified {
        for (operand, map) in self.indexing_maps(ir).into_iter().enumerate() {
            for index in map.results(ir).iter().filter(|index| index.uses_dim(ir, position)) {
                let linear = Linear::of(ir, *index, map.dim_count(ir));
                ensure!(
                    linear.is_some_and(|linear| linear.factors[position] >= 0),
                    "the index {} into operand #{operand} does not rise with it in even steps",
                    index.display(ir)
                );
            }
        }
        Ok(())
    }

    fn reordering(self, ir: &Ir) -> Reordering {
        let payload = self.payload(ir);
        let Some(end) = payload.terminator(ir) else { return Reordering::ChangesResult };
        let accumulators = self.destinations(ir).map(|output| payload.argument(ir, output.index()));
        let of_each = accumulators.zip(end.operands(ir)).map(|(old, new)| accumulation(ir, old, new));
        of_each.max().unwrap_or(Reordering::Harmless)
    }

    fn create_tile(self, rewriter: &mut Rewriter<'_>, operands: &[Value], tile: &[Span]) -> Option<Part> {
        let copy = copy_onto(rewriter, self, operands);
        let payload = copy.cast::<AnyStructured>(rewriter)?.payload(rewriter);
        for index in payload.ops(rewriter).filter_map(|op| op.cast::<IndexOp>(rewriter)).collect::<List<_>>()
        {
            let inner = index.result(rewriter);
            let uses: List<Use> = inner.uses(rewriter).collect();
            let offset = tile[index.dim(rewriter) as usize].offset;
            let outer = rewriter.at(InsertionPoint::after(rewriter, *index), |rewriter| {
                sum(rewriter, offset, inner.into()).to_value(rewriter)
            });
            for operand in uses {
                rewriter.set_operand(operand, outer);
            }
        }
        Some(Part::of(rewriter, copy))
    }
}

/// The elements that `index` reaches in `tile`, if it is linear.
fn indexed_span(rewriter: &mut Rewriter<'_>, index: AffineExpr, tile: &[Span]) -> Option<Span> {
    if let Some(position) = index.as_dim(rewriter) {
        return Some(tile[position]);
    }
    let cx: &Context = rewriter;
    let Linear { factors, constant } = Linear::of(cx, index, tile.len())?;
    let number = |number: i64| AffineExpr::constant(cx, number);
    let mut start = number(0);
    let mut count = number(constant).add(cx, number(1));
    let mut least_count = i128::from(constant) + 1;
    for (position, (&factor, span)) in factors.iter().zip(tile).enumerate().filter(|(_, (f, _))| **f > 0) {
        let symbol = AffineExpr::symbol(cx, position);
        start = start.add(cx, symbol.mul(cx, number(factor)));
        count = count.add(cx, symbol.sub(cx, number(1)).mul(cx, number(factor)));
        let least_size = span.size.constant(rewriter).unwrap_or(i64::from(!span.may_be_empty));
        least_count = least_count.saturating_add(i128::from(factor) * i128::from(least_size - 1));
    }
    let Slice { offsets, sizes, .. } = Span::slice(tile.iter().copied());
    let offset = evaluate(rewriter, start, &offsets);
    let mut size = evaluate(rewriter, count, &sizes);
    if least_count < 0 {
        size = at_least_zero(rewriter, size);
    }
    Some(Span { offset, size, is_cut: true, may_be_empty: least_count <= 0 })
}

/// The order does not matter if `new` combines `old` with something else, by an associative and commutative op.
fn accumulation(ir: &Ir, old: Value, new: Value) -> Reordering {
    let Some(op) = old.single_use(ir).map(Use::op) else { return Reordering::ChangesResult };
    if new.defining_op(ir) != Some(op) || new.single_use(ir).is_none() || !op.has_trait::<Commutative>(ir) {
        return Reordering::ChangesResult;
    }
    if let Some(float) = op.cast::<FloatBinaryOp>(ir) {
        let rounds = op.is::<arith::AddFOp>(ir) || op.is::<arith::MulFOp>(ir);
        let is_visible = rounds && !float.fastmath(ir).contains(FastMath::REASSOC);
        return if is_visible { Reordering::ChangesRounding } else { Reordering::Harmless };
    }
    let is_associative = op.is::<arith::AddIOp>(ir)
        || op.is::<arith::MulIOp>(ir)
        || op.is::<arith::AndIOp>(ir)
        || op.is::<arith::OrIOp>(ir)
        || op.is::<arith::XOrIOp>(ir)
        || op.is::<arith::MaxSIOp>(ir)
        || op.is::<arith::MaxUIOp>(ir)
        || op.is::<arith::MinSIOp>(ir)
        || op.is::<arith::MinUIOp>(ir);
    if is_associative { Reordering::Harmless } else { Reordering::ChangesResult }
}

impl Tileable<Bundled> for SoftmaxOp {
    fn loop_kinds(self, ir: &Ir) -> List<IteratorType> {
        let rank = self.input(ir).ty(ir).cast::<ShapedType>(ir).and_then(|ty| ty.rank(ir)).unwrap_or(0);
        let mut kinds: List<_> = std::iter::repeat_n(IteratorType::Parallel, rank).collect();
        kinds[self.dimension(ir) as usize] = IteratorType::Reduction;
        kinds
    }

    fn loop_sizes(self, rewriter: &mut Rewriter<'_>) -> List<Mixed> {
        sizes_of(rewriter, self.output(rewriter))
    }

    fn operand_slice(self, _: &mut Rewriter<'_>, _: Use, tile: &[Span]) -> Option<Slice> {
        Some(Span::slice(tile.iter().copied()))
    }

    fn result_loops(self, ir: &Ir, _: usize) -> Option<List<usize>> {
        Some((0..Tileable::<Bundled>::loop_kinds(self, ir).len()).collect())
    }

    fn verify_cut(self, ir: &Ir, position: usize) -> Verified {
        ensure!(position as i64 != self.dimension(ir), "each element depends on the whole of it");
        Ok(())
    }
}
