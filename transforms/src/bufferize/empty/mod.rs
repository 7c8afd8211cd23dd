//! What to do with a `tensor.empty` before bufferization: compute in the final place instead, or allocate.
//!
//! ```mlir
//! %empty = tensor.empty()              // becomes: tensor.extract_slice %whole[2] [4] [1]
//! %part = linalg.fill ... outs(%empty)
//! %all = tensor.insert_slice %part into %whole[2] [4] [1]
//! ```
//!
//! An empty tensor's contents are undefined, so any tensor of its shape may stand for it, and no value changes.
//! Three things must be proved: the shape is the same (`origins`), the slice exists wherever the empty tensor is
//! used, and nobody sees the destination change early (`observers`).

mod observers;
mod origins;

use irdl_dialects::bufferization::{AllocTensorOp, MaterializeInDestinationOp, ToTensorOp};
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::{CastOp, EmptyOp, ExtractSliceOp};
use irdl_ir::prelude::*;

use self::observers::Observers;
use self::origins::EmptyOrigins;
use super::exposure::Exposure;
use super::{AnyBufferizable, OneShotAnalysis, Options, Subset, analyze};

/// Replaces each `tensor.empty` with a `bufferization.alloc_tensor`, and folds as it goes.
#[irdl_pass(name = "empty-tensor-to-alloc-tensor")]
#[non_exhaustive]
pub struct EmptyTensorToAllocTensorPass;

/// The pattern of [`EmptyTensorToAllocTensorPass`].
pub fn empty_tensor_to_alloc_tensor(op: EmptyOp, rw: &mut Rewriter<'_>) -> Matched {
    let allocation = AllocTensorOp::builder(&op.dynamic_sizes(rw)).build_as(rw, op.result_type(rw));
    rw.replace_with(op, allocation);
    Some(())
}

impl Pass for EmptyTensorToAllocTensorPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        // From the bottom up, a tensor that only dead ops use is erased before it can become an allocation.
        Greedy::folding()
            .top_down(false)
            .simplify_regions(RegionSimplification::Aggressive)
            .apply(PatternSet::new().add_fn(empty_tensor_to_alloc_tensor), root, rewriter)
            .map(drop)
    }

    fn is_local(&self) -> bool {
        true
    }
}

/// Lets a computation that starts from a `tensor.empty`, and is then inserted into a tensor, start from that
/// part of the tensor.
#[irdl_pass(name = "eliminate-empty-tensors")]
#[non_exhaustive]
pub struct EliminateEmptyTensorsPass;

impl Pass for EliminateEmptyTensorsPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let options = Options {
            allow_return_allocs_from_loops: true,
            bufferize_function_boundaries: true,
            ..Options::default()
        };
        let analysis = analyze(rewriter, root, &options)?;
        let mut dominance = Dominance::new();
        eliminate_empty_tensors(rewriter, root, &analysis, |rewriter, candidate| {
            extract_subset(rewriter, candidate, &mut dominance)
        });
        Ok(())
    }
}

/// A use of a `tensor.empty` whose buffer ends up as the source of an insertion.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct EmptyCandidate {
    /// The op whose [`Subset`] is an insertion.
    pub insertion: AnyBufferizable,
    /// The tensor that the computation starts from.
    pub empty: EmptyOp,
    /// The use that would be replaced.
    pub operand: Use,
}

/// Replaces each [`EmptyCandidate`] in `root` with what `build_subset` gives for it, if anything.
/// [`extract_subset`] is the usual choice.
pub fn eliminate_empty_tensors(
    rewriter: &mut Rewriter<'_>,
    root: impl Into<Op>,
    analysis: &OneShotAnalysis,
    mut build_subset: impl FnMut(&mut Rewriter<'_>, EmptyCandidate) -> Option<Value>,
) {
    let root: Op = root.into();
    let exposure = Exposure::of(rewriter, root);
    let mut origins = EmptyOrigins::new(analysis);
    let mut observers = None;
    for insertion in root.walk_post_order::<AnyBufferizable>(rewriter).collect::<Vec<_>>() {
        let Some(Subset::Insertion { source, destination, slice }) = insertion.subset(rewriter) else {
            continue;
        };
        // Whoever frees the source, or holds its buffer, would get the destination's instead.
        if !analysis.is_in_place(source) || exposure.contains(source.value(rewriter)) {
            continue;
        }
        let whole = destination.value(rewriter);
        let is_in_memory = !whole.ty(rewriter).is::<TensorType>(rewriter) || exposure.contains(whole);
        for (empty, operand) in origins.of(rewriter, source) {
            if !always_fits(rewriter, source, whole, slice.as_ref())
                && !is_sure_to_follow(rewriter, operand.op(), *insertion)
            {
                continue;
            }
            if is_in_memory {
                let observers = observers.get_or_insert_with(|| Observers::new(rewriter, root));
                if !observers.would_miss(rewriter, analysis, operand, source) {
                    continue;
                }
            }
            let candidate = EmptyCandidate { insertion, empty, operand };
            let built =
                rewriter.at(InsertionPoint::Before(*empty), |rewriter| build_subset(rewriter, candidate));
            if let Some(subset) = built {
                replace_use(rewriter, candidate, subset);
            }
        }
    }
}

/// Whether the types alone show that the slice lies within `whole` and has the source's shape.
fn always_fits(ir: &Ir, source: Use, whole: Value, slice: Option<&Slice>) -> bool {
    let is_static =
        |value: Value| value.ty(ir).cast::<ShapedType>(ir).is_some_and(|ty| ty.has_static_shape(ir));
    is_static(source.value(ir))
        && is_static(whole)
        && slice.is_none_or(|slice| slice.dynamic_values().next().is_none())
}

/// Whether `insertion` runs whenever `writer` has. Otherwise a condition may be all that keeps its slice in bounds.
fn is_sure_to_follow(ir: &Ir, writer: Op, insertion: Op) -> bool {
    // A parallel insertion stands in its loop's terminator.
    let terminator = insertion.parent(ir).filter(|parent| parent.has_trait::<Terminator>(ir));
    let block = terminator.unwrap_or(insertion).block(ir);
    std::iter::once(writer).chain(writer.ancestors(ir)).any(|op| op.block(ir) == block)
}

fn replace_use(rewriter: &mut Rewriter<'_>, candidate: EmptyCandidate, subset: Value) {
    let empty = candidate.empty.result(rewriter);
    let ty = empty.ty(rewriter);
    if subset == empty
        || subset.ty(rewriter).element_type_or_self(rewriter) != ty.element_type_or_self(rewriter)
    {
        return;
    }
    rewriter.set_location(empty.location(rewriter));
    let point = InsertionPoint::after_value(rewriter, subset);
    let subset = rewriter.at(point, |rewriter| CastOp::if_needed(rewriter, subset, ty));
    rewriter.set_operand(candidate.operand, subset);
}

/// Creates the part of the destination that the candidate's insertion overwrites, at a place that comes before
/// the candidate's use. Pure ops that compute the part's position are moved up if they must be.
pub fn extract_subset(
    rw: &mut Rewriter<'_>,
    candidate: EmptyCandidate,
    dominance: &mut Dominance,
) -> Option<Value> {
    let Subset::Insertion { source, destination, slice } = candidate.insertion.subset(rw)? else {
        return None;
    };
    let whole = destination.value(rw);
    let ty = source.value(rw).ty(rw);
    let restricted = candidate.insertion.cast::<MaterializeInDestinationOp>(rw).filter(|op| op.restrict(rw));
    if !whole.ty(rw).is::<TensorType>(rw) && restricted.is_none() {
        return None;
    }
    let needed: List<Value> = slice.iter().flat_map(Slice::dynamic_values).chain([whole]).collect();
    let before = place_for(rw, &needed, candidate, dominance)?;
    rw.set_insertion_point(InsertionPoint::Before(before));
    rw.set_location(candidate.empty.location(rw));
    Some(match (slice, restricted) {
        (Some(slice), _) => ExtractSliceOp::create(rw, whole, &slice, ty.cast(rw)).result(rw),
        (None, None) => whole,
        (None, Some(op)) => {
            // The promise of sole access passes to the new op.
            op.set_restrict(rw, false);
            ToTensorOp::builder(whole).restrict(true).writable(true).build(rw).tensor(rw)
        }
    })
}

/// The op before which all `needed` values exist, and which does not come after the candidate's use.
fn place_for(
    rw: &mut Rewriter<'_>,
    needed: &[Value],
    candidate: EmptyCandidate,
    dominance: &mut Dominance,
) -> Option<Op> {
    let user = candidate.operand.op();
    let after = |value: &Value| {
        if let InsertionPoint::Before(op) = InsertionPoint::after_value(rw, *value) { Some(op) } else { None }
    };
    let places: List<Op> = std::iter::once(*candidate.empty).chain(needed.iter().filter_map(after)).collect();
    let fits = |&place: &Op| {
        needed.iter().all(|&value| dominance.value_dominates(rw, value, place))
            && (place.contains(rw, user) || dominance.op_dominates(rw, place, user))
    };
    places.into_iter().find(fits).or_else(|| hoist_before(rw, needed, user, dominance).then_some(user))
}

/// Moves the ops that compute `needed` up before `user`, if they are all pure, small in number, and independent
/// of it.
fn hoist_before(rw: &mut Rewriter<'_>, needed: &[Value], user: Op, dominance: &mut Dominance) -> bool {
    /// Index arithmetic is short. The limit keeps a long chain from being walked for each of its links.
    const MOST_MOVED_OPS: usize = 64;
    let mut moved: Vec<Op> = Vec::new();
    let mut pending = needed.to_vec();
    while let Some(value) = pending.pop() {
        if dominance.value_dominates(rw, value, user)
            || value.defining_op(rw).is_some_and(|op| moved.contains(&op))
        {
            continue;
        }
        // An outer slice is as safe to take early as the one for which this is done.
        let is_harmless = |op: Op| op.is_speculatable(rw) || op.is::<ExtractSliceOp>(rw);
        let can_move = |&op: &Op| op.regions(rw).is_empty() && is_harmless(op) && user.is_before(rw, op);
        let Some(op) = value.defining_op(rw).filter(can_move) else { return false };
        if moved.len() == MOST_MOVED_OPS {
            return false;
        }
        moved.push(op);
        pending.extend(op.operands(rw));
    }
    moved.sort_by(|left, right| left.cmp_position(rw, *right));
    for op in moved {
        rw.move_op(op, InsertionPoint::Before(user));
    }
    true
}
