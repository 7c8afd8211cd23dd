//! Tiles of `linalg.pack` and `linalg.unpack`. The tiles that those ops make themselves are called *blocks* here.
//!
//! The loops of a `pack` run over its blocks, so a tile of it has whole blocks. Those of an `unpack` run over elements,
//! so a tile may start inside a block. Then it is unpacked from the start of that block, and the excess is cut off.

use irdl_dialects::linalg::{IteratorType, PackOp, UnPackOp};
use irdl_dialects::scf::ForOp;
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::ExtractSliceOp;
use irdl_ir::prelude::*;

use super::Bundled;
use crate::tiling::indices::*;
use crate::tiling::{Part, Span, Tileable, copy_onto};

/// For each dimension of the unpacked tensor, the size of a block if it is cut into blocks.
fn block_sizes(rank: usize, dimensions: &[i64], sizes: &[Mixed]) -> List<Option<Mixed>> {
    let mut blocks: List<_> = std::iter::repeat_n(None, rank).collect();
    for (&dimension, &size) in dimensions.iter().zip(sizes) {
        blocks[dimension as usize] = Some(size);
    }
    blocks
}

/// Which dimension of the unpacked tensor an outer dimension of the packed one is.
fn unpacked_dimension(order: &[i64], outer: usize) -> usize {
    order.get(outer).map_or(outer, |&moved| moved as usize)
}

impl Tileable<Bundled> for PackOp {
    fn loop_kinds(self, ir: &Ir) -> List<IteratorType> {
        std::iter::repeat_n(IteratorType::Parallel, self.source_type(ir).rank(ir)).collect()
    }

    fn loop_sizes(self, rewriter: &mut Rewriter<'_>) -> List<Mixed> {
        let rank = self.source_type(rewriter).rank(rewriter);
        (0..rank).map(|dimension| size_of(rewriter, self.dest(rewriter), dimension)).collect()
    }

    fn operand_slice(self, rewriter: &mut Rewriter<'_>, operand: Use, tile: &[Span]) -> Option<Slice> {
        let inner_sizes = self.mixed_tiles(rewriter);
        if operand == self.dest_use(rewriter) {
            return Some(Span::slice(tile.iter().copied().chain(inner_sizes.into_iter().map(Span::whole))));
        } else if operand != self.source_use(rewriter) {
            return None;
        }
        let blocks = block_sizes(tile.len(), &self.inner_dims_pos(rewriter), &inner_sizes);
        let order = self.outer_dims_perm(rewriter);
        let mut spans = List::from(tile);
        for (outer, &span) in tile.iter().enumerate() {
            let dimension = unpacked_dimension(&order, outer);
            let whole = size_of(rewriter, self.source(rewriter), dimension);
            spans[dimension] = match blocks[dimension] {
                None => span,
                Some(_) if !span.is_cut => Span::whole(whole),
                Some(block) => {
                    let mut offset = product(rewriter, span.offset, block);
                    let mut size = product(rewriter, span.size, block);
                    if self.padding_value(rewriter).is_some() {
                        if span.may_be_empty {
                            offset = least(rewriter, offset, whole);
                        }
                        let rest = difference(rewriter, whole, offset);
                        size = least(rewriter, size, rest);
                    }
                    Span { offset, size, ..span }
                }
            };
        }
        Some(Span::slice(spans))
    }
}

impl Tileable<Bundled> for UnPackOp {
    fn loop_kinds(self, ir: &Ir) -> List<IteratorType> {
        std::iter::repeat_n(IteratorType::Parallel, self.dest_type(ir).rank(ir)).collect()
    }

    fn loop_sizes(self, rewriter: &mut Rewriter<'_>) -> List<Mixed> {
        sizes_of(rewriter, self.dest(rewriter))
    }

    fn operand_slice(self, rewriter: &mut Rewriter<'_>, operand: Use, tile: &[Span]) -> Option<Slice> {
        if operand == self.dest_use(rewriter) {
            return Some(Span::slice(tile.iter().copied()));
        } else if operand != self.source_use(rewriter) {
            return None;
        }
        let inner_sizes = self.mixed_tiles(rewriter);
        let blocks = block_sizes(tile.len(), &self.inner_dims_pos(rewriter), &inner_sizes);
        let order = self.outer_dims_perm(rewriter);
        let mut spans = List::new();
        for dimension in (0..tile.len()).map(|outer| unpacked_dimension(&order, outer)) {
            let mut span = tile[dimension];
            if let Some(block) = blocks[dimension] {
                let excess = excess(rewriter, span, block);
                let covered = sum(rewriter, excess, span.size);
                span.size = ceil_quotient(rewriter, covered, block);
                span.offset =
                    compute(rewriter, [span.offset, block], |cx, [at, block]| at.floor_div(cx, block));
            }
            spans.push(span);
        }
        Some(Span::slice(spans.into_iter().chain(inner_sizes.into_iter().map(Span::whole))))
    }

    fn result_loops(self, ir: &Ir, _: usize) -> Option<List<usize>> {
        Some((0..self.dest_type(ir).rank(ir)).collect())
    }

    fn create_tile(self, rewriter: &mut Rewriter<'_>, operands: &[Value], tile: &[Span]) -> Option<Part> {
        let blocks = block_sizes(tile.len(), &self.inner_dims_pos(rewriter), &self.mixed_tiles(rewriter));
        let mut wanted = Span::slice(tile.iter().copied());
        let mut covered = wanted.sizes.clone();
        for (dimension, &span) in tile.iter().enumerate() {
            let excess = blocks[dimension].map_or(0.into(), |block| excess(rewriter, span, block));
            wanted.offsets[dimension] = excess;
            covered[dimension] = sum(rewriter, excess, span.size);
        }
        if wanted.is_prefix(rewriter) {
            return None;
        }
        let mut operands = List::from(operands);
        operands[self.dest_use(rewriter).index()] =
            empty_tensor(rewriter, self.dest_type(rewriter), &covered);
        let op = copy_onto(rewriter, self, &operands);
        let part = ExtractSliceOp::create(rewriter, op.result_at(rewriter, 0), &wanted, None);
        Some(Part { op, results: [part.result(rewriter)].into() })
    }
}

/// How far into a block `span` starts.
fn excess(rewriter: &mut Rewriter<'_>, span: Span, block: Mixed) -> Mixed {
    if steps_by_blocks(rewriter, span.offset, block) == Some(true) {
        return 0.into();
    }
    compute(rewriter, [span.offset, block], |cx, [offset, block]| offset.modulo(cx, block))
}

/// Whether `offset` is the counter of a loop that goes from 0 in steps of whole blocks.
fn steps_by_blocks(ir: &Ir, offset: Mixed, block: Mixed) -> Option<bool> {
    let Mixed::Dynamic(offset) = offset else { return None };
    let counting = offset.owner(ir)?.cast::<ForOp>(ir).filter(|it| it.induction_variable(ir) == offset)?;
    let remainder = counting.step(ir).constant_integer(ir)?.checked_rem(block.constant(ir)?)?;
    Some(counting.lower_bound(ir).constant_integer(ir)? == 0 && remainder == 0)
}
