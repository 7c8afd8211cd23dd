//! Replaces an op with loops over its tiles.
//!
//! ```text
//! %r = linalg.matmul ins(%a, %b) outs(%c)
//!
//! %r = scf.for %i = 0 to 64 step 16 iter_args(%so_far = %c) {
//!   %part = linalg.matmul ins(%a[%i, 0], %b) outs(%so_far[%i, 0])    // on slices
//!   scf.yield (%so_far with %part inserted at [%i, 0])
//! }
//! ```
//!
//! The tiles have each iteration of the op once. Iterations that differ in a parallel loop write different elements, so
//! only the order of the reduction loops can matter. [`Tiling::verify`] refuses what would change the result.

use irdl_dialects::linalg::IteratorType;
use irdl_dialects::memref::SubViewOp;
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::ExtractSliceOp;
use irdl_ir::prelude::*;

use super::fuse::Fusion;
use super::indices::empty_tensor;
use super::loops::{Cut, TileLoops};
use super::{AnyTileable, Part, Reordering, Span, copy_onto};

/// The loops that go through the tiles.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
#[non_exhaustive]
pub enum LoopStyle {
    /// An `scf.for` for each loop that is cut.
    #[default]
    For,
    /// One `scf.forall`, which counts the tiles.
    Forall,
    /// One `scf.forall`, which steps from the offset of a tile to that of the next.
    SteppedForall,
    /// As `Forall`, but [`Tiling::sizes`] says into how many tiles each loop is cut.
    Threads,
}

/// Which ops that compute an operand are tiled too, in the same loops.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
#[non_exhaustive]
pub enum Producers {
    /// None.
    #[default]
    None,
    /// Those whose result is an operand of the op, or of another of them.
    Direct,
    /// Also those of whose result a slice is such an operand.
    BehindSlices,
}

/// How to cut an op into tiles.
#[derive(Clone, Default, Debug)]
#[non_exhaustive]
pub struct Tiling {
    /// The size of a tile in each loop. A loop with 0, or with no size, is not cut.
    pub sizes: List<Mixed>,
    /// The first loops of the op, in the order in which the new loops are nested.
    pub interchange: List<usize>,
    /// The kind of the new loops.
    pub style: LoopStyle,
    /// What is fused into them.
    pub producers: Producers,
}

/// What tiling an op has made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tiled {
    /// The op that computes one tile.
    pub op: Op,
    /// The loops around it, from the outermost.
    pub loops: List<Op>,
    /// Says so if the result is now rounded differently.
    pub warning: Option<Diagnostic>,
}

impl Tiling {
    /// Tiles of these sizes, in `scf.for` loops.
    pub fn new<T: Into<Mixed>>(sizes: impl IntoIterator<Item = T>) -> Self {
        Self { sizes: sizes.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Replaces `op` with loops over its tiles. If it fails, it has changed nothing.
    pub fn apply(&self, rewriter: &mut Rewriter<'_>, op: AnyTileable) -> Result<Tiled, Diagnostic> {
        let kinds = op.loop_kinds(rewriter);
        let positions = self.cut_loops(rewriter, *op, kinds.len())?;
        if positions.is_empty() {
            return Ok(Tiled { op: *op, loops: List::new(), warning: None });
        }
        self.verify(rewriter, op, &kinds, &positions)?;

        let previous = op.previous_op(rewriter);
        rewriter.position_before(op);
        let sizes = op.loop_sizes(rewriter);
        let cut_at = |&position: &usize| {
            let amount = self.sizes[position];
            let amount = amount.constant(rewriter).map_or(amount, Mixed::Static);
            Cut { position, whole: sizes[position], amount }
        };
        let cuts: List<Cut> = positions.iter().map(cut_at).collect();
        let warning = verify_order(rewriter, op, &kinds, &sizes, &cuts);
        let warning = warning.inspect_err(|_| erase_unused_indices(rewriter, previous, *op))?;

        let results: List<Value> = op.result_values(rewriter).collect();
        let inits: List<Value> =
            results.iter().map(|&result| first_value(rewriter, op, result, &sizes)).collect();
        let nest = TileLoops::open(rewriter, self.style, &sizes, &cuts, &inits);
        let mut operands: List<Value> = op.operands(rewriter).collect();
        for (&result, &carried) in results.iter().zip(&nest.carried) {
            if let Some(destination) = result.tied_destination(rewriter) {
                operands[destination.index()] = carried;
            }
        }
        let built = build_tile(rewriter, op, &operands, &nest.tile);
        nest.close(rewriter, &built.part.results, &built.result_slices);

        let visits_once = positions.iter().all(|&position| kinds[position] == IteratorType::Parallel);
        let is_covered = |result: usize| visits_once && op.result_loops(rewriter, result).is_some();
        let covered: List<bool> = (0..results.len()).map(is_covered).collect();
        rewriter.replace_with(op, nest.loops[0]);
        let mut fused = Vec::new();
        if self.producers != Producers::None {
            fused = Fusion::new(&nest, covered, self.producers).run(rewriter, &built.extractions);
        }
        if let Some(end) = built.part.op.block(rewriter).and_then(|body| body.last_op(rewriter)) {
            erase_unused_indices(rewriter, None, end);
        }
        erase_unused_indices(rewriter, previous, nest.loops[0]);
        super::fuse::erase_replaced(rewriter, fused);
        Ok(Tiled { op: built.part.op, loops: nest.loops, warning })
    }

    /// The loops that are cut, from the outermost new loop.
    fn cut_loops(&self, ir: &Ir, op: Op, loop_count: usize) -> Result<List<usize>, Diagnostic> {
        let given = self.sizes.len().max(self.interchange.len());
        if given > loop_count {
            return Err(op.error(ir, format!("has {loop_count} loops, but the tiling is for {given}")));
        }
        let mut sorted = self.interchange.clone();
        sorted.sort_unstable();
        if !sorted.iter().copied().eq(0..sorted.len()) {
            return Err(op.error(ir, "cannot be tiled in an order that does not list each loop once"));
        }
        let order = self.interchange.iter().copied().chain(self.interchange.len()..loop_count);
        let is_cut =
            |&position: &usize| self.sizes.get(position).is_some_and(|size| size.constant(ir) != Some(0));
        Ok(order.filter(is_cut).collect())
    }

    fn verify(&self, ir: &Ir, op: AnyTileable, kinds: &[IteratorType], positions: &[usize]) -> Verified {
        for &position in positions {
            let refuse =
                |reason: &str| op.error(ir, format!("cannot be cut along loop d{position}: {reason}"));
            op.verify_cut(ir, position).map_err(|reason| refuse(reason.message()))?;
            if self.sizes[position].constant(ir).is_some_and(i64::is_negative) {
                return Err(refuse("the size of a tile is negative"));
            }
            if self.style != LoopStyle::For && kinds[position] != IteratorType::Parallel {
                let error = refuse("its iterations write the same elements, so they cannot run at once");
                return Err(error.help("give this loop the size 0, or cut it with `tile_using_for`"));
            }
        }
        if let Some(ty) = op.operand_types(ir).find(|&ty| !is_sliceable(ir, ty)) {
            return Err(op.error(ir, format!("cannot be tiled, since {} has no slices", ty.display(ir))));
        }
        let has_place = |result: Value| {
            result.tied_destination(ir).is_some()
                || (result.ty(ir).is::<RankedTensorType>(ir)
                    && op.result_loops(ir, result.index(ir)).is_some())
        };
        if !op.result_values(ir).all(has_place) {
            return Err(op.error(ir, "cannot be tiled, since it does not tell where a tile's results belong"));
        }
        Ok(())
    }
}

pub(super) fn is_sliceable(cx: &Context, ty: Type) -> bool {
    ty.cast::<MemRefType>(cx).is_none_or(|ty| ty.strides_and_offset(cx).is_some())
}

/// Checks that an element still gets its updates in an order that gives the same result.
///
/// The order stays if the tiles of the reduction loops are nested as those loops are, and if each such loop has one
/// iteration to a tile as long as a later one is cut.
fn verify_order(
    ir: &Ir,
    op: AnyTileable,
    kinds: &[IteratorType],
    sizes: &[Mixed],
    cuts: &[Cut],
) -> Result<Option<Diagnostic>, Diagnostic> {
    let repeats = |position: usize| {
        kinds[position] != IteratorType::Parallel && sizes[position].constant(ir) != Some(1)
    };
    let has_one_tile = |cut: &Cut| {
        cut.whole.constant(ir).zip(cut.amount.constant(ir)).is_some_and(|(whole, size)| whole <= size)
    };
    let cuts: List<&Cut> = cuts.iter().filter(|cut| repeats(cut.position) && !has_one_tile(cut)).collect();
    let reductions = (0..kinds.len()).filter(|&position| repeats(position));
    let keeps_order = cuts.iter().zip(reductions).all(|(cut, position)| cut.position == position)
        && cuts.iter().rev().skip(1).all(|cut| cut.amount.constant(ir) == Some(1));
    if keeps_order {
        return Ok(None);
    }
    let remedy = "give the size 1 to each reduction loop before the last that is cut, and keep their order";
    match op.reordering(ir) {
        Reordering::Harmless => Ok(None),
        Reordering::ChangesRounding => {
            let message =
                "these tiles combine floats in another order, so the result may be rounded differently";
            Ok(Some(Diagnostic::warning(message).at(op.location(ir)).help(remedy)))
        }
        Reordering::ChangesResult => Err(op
            .error(ir, "cannot be tiled so, since the order of its reduction would change")
            .help(remedy)),
    }
}

/// What `result` is before any tile is computed.
fn first_value(rewriter: &mut Rewriter<'_>, op: AnyTileable, result: Value, sizes: &[Mixed]) -> Value {
    if let Some(destination) = result.tied_destination(rewriter) {
        return destination.value(rewriter);
    }
    let loops = op.result_loops(rewriter, result.index(rewriter)).unwrap_or_default();
    let sizes: List<Mixed> = loops.iter().map(|&position| sizes[position]).collect();
    let ty = result.ty(rewriter);
    let empty = empty_tensor(rewriter, ty.cast(rewriter).expect("`verify` saw a ranked tensor"), &sizes);
    irdl_dialects::tensor::CastOp::if_needed(rewriter, empty, ty)
}

/// The ops for one tile.
pub(super) struct BuiltTile {
    pub part: Part,
    /// Where each result of the tile belongs.
    pub result_slices: List<Slice>,
    /// The slices that it takes of tensors, in the order of the program.
    pub extractions: List<ExtractSliceOp>,
}

/// Computes one tile of `op`, with `operands` in the place of its own.
pub(super) fn build_tile(
    rewriter: &mut Rewriter<'_>,
    op: AnyTileable,
    operands: &[Value],
    tile: &[Span],
) -> BuiltTile {
    let slices: List<_> =
        op.operand_uses(rewriter).map(|operand| op.operand_slice(rewriter, operand, tile)).collect();
    let mut parts = List::from(operands);
    let mut extractions = List::new();
    for (part, slice) in parts.iter_mut().zip(&slices) {
        let Some(slice) = slice else { continue };
        if part.ty(rewriter).is::<MemRefType>(rewriter) {
            *part = SubViewOp::create(rewriter, *part, slice, None).result(rewriter);
        } else {
            let extraction = ExtractSliceOp::create(rewriter, *part, slice, None);
            extractions.push(extraction);
            *part = extraction.result(rewriter);
        }
    }
    let mut result_slices = List::new();
    for result in op.result_values(rewriter).collect::<List<_>>() {
        result_slices.push(match result.tied_destination(rewriter) {
            Some(destination) => slices[destination.index()].clone().unwrap_or_else(|| {
                let sizes = super::sizes_of(rewriter, operands[destination.index()]);
                Span::slice(sizes.into_iter().map(Span::whole))
            }),
            None => {
                let loops = op.result_loops(rewriter, result.index(rewriter)).unwrap_or_default();
                Span::slice(loops.into_iter().map(|position| tile[position]))
            }
        });
    }
    let part = op.create_tile(rewriter, &parts, tile).unwrap_or_else(|| {
        let copy = copy_onto(rewriter, op, &parts);
        Part::of(rewriter, copy)
    });
    BuiltTile { part, result_slices, extractions }
}

/// Erases what was computed in vain between `start`, or the start of the block, and `end`.
fn erase_unused_indices(rewriter: &mut Rewriter<'_>, start: Option<Op>, end: Op) {
    let mut next = end.previous_op(rewriter);
    while let Some(op) = next.filter(|&op| Some(op) != start) {
        next = op.previous_op(rewriter);
        if op.result_types(rewriter).eq([Type::INDEX]) && op.is_dead(rewriter) {
            rewriter.erase_op(op);
        }
    }
}
