//! What an op tells so that it can be cut into tiles.

use irdl_dialects::linalg::IteratorType;
use irdl_dialects::slice::Slice;
use irdl_ir::prelude::*;

/// The iterations of one loop that a tile has.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub struct Span {
    /// The first of them.
    pub offset: Mixed,
    /// How many they are.
    pub size: Mixed,
    /// Whether they may be fewer than all.
    pub is_cut: bool,
    /// Whether they may be none.
    pub may_be_empty: bool,
}

impl Span {
    /// All iterations of a loop that has `size` of them.
    pub fn whole(size: Mixed) -> Self {
        let may_be_empty = !matches!(size, Mixed::Static(1..));
        Self { offset: Mixed::Static(0), size, is_cut: false, may_be_empty }
    }

    /// The slice that has these spans as its dimensions.
    pub fn slice(spans: impl IntoIterator<Item = Self>) -> Slice {
        let (offsets, sizes) = spans.into_iter().map(|span| (span.offset, span.size)).unzip();
        Slice::with_unit_strides(offsets, sizes)
    }
}

/// An op that stands for a nest of loops, any box of whose iterations is again such an op, on slices of its operands.
/// That box is a *tile*, and is given as a [`Span`] for each loop.
///
/// An op with tensor results should also be [`DestinationStyle`]. If it is not, it must give
/// [`result_loops`](Self::result_loops), and have a `create_tile` of its own.
#[irdl_interface]
pub trait Tileable {
    /// The kind of each loop. Two iterations that differ in a parallel loop must write different elements.
    fn loop_kinds(self, ir: &Ir) -> List<IteratorType>;

    /// How many iterations each loop has.
    fn loop_sizes(self, rewriter: &mut Rewriter<'_>) -> List<Mixed>;

    /// The part of a tensor or a memref that `tile` reads or writes, or `None` if it takes the operand as it is.
    fn operand_slice(self, rewriter: &mut Rewriter<'_>, operand: Use, tile: &[Span]) -> Option<Slice>;

    /// For each dimension of a result, the loop that runs along it, if each has one of its own. Only then can a slice
    /// of the result be computed alone, which fusion needs.
    fn result_loops(self, _ir: &Ir, _result: usize) -> Option<List<usize>> {
        None
    }

    /// Fails, with the reason, if the loop at `position` cannot be cut.
    fn verify_cut(self, _ir: &Ir, _position: usize) -> Verified {
        Ok(())
    }

    /// What comes of running the iterations of the reduction loops in another order.
    fn reordering(self, _ir: &Ir) -> Reordering {
        Reordering::ChangesResult
    }

    /// Creates the op that computes `tile` from the sliced `operands`. Without one, [`copy_onto`] does that.
    fn create_tile(self, _rewriter: &mut Rewriter<'_>, _operands: &[Value], _tile: &[Span]) -> Option<Part> {
        None
    }
}

/// What a new order of a reduction's iterations does to its result.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[non_exhaustive]
pub enum Reordering {
    /// Nothing, as for a sum of integers.
    Harmless,
    /// It changes only how the result is rounded, as for a sum of floats.
    ChangesRounding,
    /// It may give any other result.
    ChangesResult,
}

/// The computation of one tile.
#[derive(Clone, Debug)]
pub struct Part {
    /// The op that does the work.
    pub op: Op,
    /// The slice of each result of the whole op.
    pub results: List<Value>,
}

impl Part {
    /// The part whose slices are the results of `op`.
    pub fn of(ir: &Ir, op: impl Into<Op>) -> Self {
        let op = op.into();
        Self { op, results: op.result_values(ir).collect() }
    }
}

/// Creates a copy of `op` on other operands. Each result has the type of its new destination.
pub fn copy_onto(rewriter: &mut Rewriter<'_>, op: impl Into<Op>, operands: &[Value]) -> Op {
    let op = op.into();
    let mut state = OpState::like(rewriter, op);
    state.operands = operands.into();
    for (index, ty) in state.result_types.iter_mut().enumerate() {
        if let Some(destination) = op.result_at(rewriter, index).tied_destination(rewriter) {
            *ty = operands[destination.index()].ty(rewriter);
        }
    }
    let copy = rewriter.create(&state);
    for index in 0..state.region_count {
        rewriter.clone_blocks(
            op.regions(rewriter)[index],
            copy.regions(rewriter)[index],
            &mut Mapping::new(),
        );
    }
    copy
}
