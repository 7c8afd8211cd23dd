//! Computes the slices that a tile reads right in its loops, from tiles of the ops that produce them.
//!
//! A slice of an *input* is replaced with the same slice, computed anew. That is always right, though tiles that
//! overlap repeat work.
//!
//! The producer of a *destination* is different, since the loops carry that tensor and update it:
//!
//! ```text
//! %zeros = linalg.fill outs(%empty)
//! scf.for ... iter_args(%so_far = %zeros) { linalg.matmul outs(%so_far[tile]) }
//! ```
//!
//! The fill can move into the loops only if they visit each element of the destination exactly once. If a reduction
//! were cut, each visit would wipe out the sum so far.

use foldhash::{HashMap, HashSet};
use irdl_dialects::linalg::IteratorType;
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::{CastOp, ExtractSliceOp};
use irdl_ir::prelude::*;

use super::indices::sum;
use super::loops::TileLoops;
use super::tile::build_tile;
use super::{AnyTileable, Producers, Span};

/// The most tiles of one producer in a body. Windows over a chain of diamonds would need exponentially many.
const MOST_COPIES: usize = 8;

pub(super) struct Fusion<'a> {
    nest: &'a TileLoops,
    /// For each carried tensor, whether the tiles have each of its elements exactly once.
    covered: List<bool>,
    producers: Producers,
    /// The slices of inputs that the body has computed so far.
    computed: HashMap<(Value, Slice), Value>,
    copies: HashMap<Op, usize>,
    /// The ops whose results the body no longer reads.
    replaced: Vec<Op>,
    /// The slices still to look at. The last is the first in the body, so all of `computed` comes before them.
    pending: Vec<ExtractSliceOp>,
}

impl<'a> Fusion<'a> {
    pub fn new(nest: &'a TileLoops, covered: List<bool>, producers: Producers) -> Self {
        let (computed, copies, replaced, pending) = Default::default();
        Self { nest, covered, producers, computed, copies, replaced, pending }
    }

    /// Fuses what it can, and returns the ops that may now be dead.
    pub fn run(mut self, rewriter: &mut Rewriter<'_>, extractions: &[ExtractSliceOp]) -> Vec<Op> {
        self.pending.extend(extractions.iter().rev());
        while let Some(extraction) = self.pending.pop() {
            rewriter.position_before(extraction);
            let source = extraction.source(rewriter);
            let slice = extraction.slice(rewriter);
            let part = match self.nest.carried.iter().position(|&carried| carried == source) {
                Some(index) => self.fuse_destination(rewriter, index, &slice),
                None => self.fuse_input(rewriter, source, slice),
            };
            if let Some(part) = part {
                let was_used = extraction.is_used(rewriter);
                let ty = extraction.result(rewriter).ty(rewriter);
                let part = if was_used { CastOp::if_needed(rewriter, part, ty) } else { part };
                rewriter.replace_op(extraction, &[part]);
            }
        }
        self.replaced
    }

    fn fuse_input(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        mut whole: Value,
        mut slice: Slice,
    ) -> Option<Value> {
        if self.producers == Producers::BehindSlices {
            while let Some(view) = whole.defined_by::<ExtractSliceOp>(rewriter) {
                let outer = view.slice(rewriter);
                if outer.strides != slice.strides {
                    break;
                }
                for (offset, start) in slice.offsets.iter_mut().zip(outer.offsets) {
                    *offset = sum(rewriter, start, *offset);
                }
                self.replaced.push(*view);
                whole = view.source(rewriter);
            }
        }
        let key = (whole, slice);
        if let Some(&part) = self.computed.get(&key) {
            return Some(part);
        }
        let part = self.compute(rewriter, whole, &key.1, None)?;
        self.computed.insert(key, part);
        Some(part)
    }

    fn fuse_destination(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        index: usize,
        slice: &Slice,
    ) -> Option<Value> {
        if !self.covered[index] {
            return None;
        }
        let init = self.nest.inits(rewriter).get(index)?;
        let whole = init.value(rewriter);
        let destination = whole.tied_destination(rewriter)?;
        let part = self.compute(rewriter, whole, slice, Some((destination, self.nest.carried[index])))?;
        rewriter.set_operand(init, destination.value(rewriter));
        Some(part)
    }

    /// Computes `slice` of `whole`, if its producer allows that. `substitute` stands in for one of its operands.
    fn compute(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        whole: Value,
        slice: &Slice,
        substitute: Option<(Use, Value)>,
    ) -> Option<Value> {
        let producer = whole.defined_by::<AnyTileable>(rewriter)?;
        if !can_run_later(rewriter, *producer, self.nest.loops[0]) {
            return None;
        }
        let copies = self.copies.entry(*producer).or_default();
        if *copies == MOST_COPIES {
            return None;
        }
        let tile = tile_for(rewriter, producer, whole, slice, self.nest)?;
        *copies += 1;
        let mut operands: List<Value> = producer.operands(rewriter).collect();
        if let Some((operand, value)) = substitute {
            operands[operand.index()] = value;
        }
        let built = build_tile(rewriter, producer, &operands, &tile);
        self.pending.extend(built.extractions.iter().rev());
        self.replaced.push(*producer);
        Some(built.part.results[whole.index(rewriter)])
    }
}

/// Whether `op` gives the same results where `later` stands.
pub(super) fn can_run_later(rewriter: &Rewriter<'_>, op: Op, later: Op) -> bool {
    let mut operands = op.walk::<Op>(rewriter).flat_map(|inner| inner.operands(rewriter));
    op.has_no_effects(rewriter) && operands.all(|operand| rewriter.can_delay_read(operand, op, later))
}

/// The tile of `producer` that computes `slice` of its result `whole`.
fn tile_for(
    rewriter: &mut Rewriter<'_>,
    producer: AnyTileable,
    whole: Value,
    slice: &Slice,
    nest: &TileLoops,
) -> Option<List<Span>> {
    if slice.strides.iter().any(|stride| stride.constant(rewriter) != Some(1)) {
        return None;
    }
    let loops = producer.result_loops(rewriter, whole.index(rewriter))?;
    let kinds = producer.loop_kinds(rewriter);
    let mut tile: List<Span> = producer.loop_sizes(rewriter).into_iter().map(Span::whole).collect();
    for ((position, &offset), &size) in loops.into_iter().zip(&slice.offsets).zip(&slice.sizes) {
        if offset.constant(rewriter) == Some(0) && is_same_size(rewriter, size, tile[position].size) {
            tile[position].size = size;
            continue;
        }
        if kinds[position] != IteratorType::Parallel || producer.verify_cut(rewriter, position).is_err() {
            return None;
        }
        let is_filled = nest.tile.iter().any(|span| span.size == size && !span.may_be_empty);
        let may_be_empty = Span::whole(size).may_be_empty && !is_filled;
        tile[position] = Span { offset, size, is_cut: true, may_be_empty };
    }
    Some(tile)
}

/// Whether two sizes are equal numbers, or ask for the same dimension of one tensor.
fn is_same_size(ir: &Ir, left: Mixed, right: Mixed) -> bool {
    let asked = |size: Mixed| {
        let Mixed::Dynamic(size) = size else { return None };
        let dim = size.defined_by::<irdl_dialects::tensor::DimOp>(ir)?;
        Some((dim.source(ir), dim.index(ir).constant_integer(ir)?))
    };
    left.is_same(ir, right) || asked(left).is_some_and(|it| asked(right) == Some(it))
}

/// Erases those of `replaced` that nothing uses any more.
pub(super) fn erase_replaced(rewriter: &mut Rewriter<'_>, mut replaced: Vec<Op>) {
    let candidates: HashSet<Op> = replaced.iter().copied().collect();
    while let Some(op) = replaced.pop() {
        if op.is_alive(rewriter) && !op.is_used(rewriter) {
            let producers = op.operands(rewriter).filter_map(|operand| operand.defining_op(rewriter));
            replaced.extend(producers.filter(|producer| candidates.contains(producer)));
            rewriter.erase_op(op);
        }
    }
}
