//! Lowers the ops on tensors that have no bufferization model to ops that have one.
//!
//! They get no model because mlir-opt has none, and its flags keep such ops or refuse them.

mod elements;
mod function_values;
mod reductions;
mod unranked;
mod winograd;

pub use function_values::lower_function_values;
use irdl_dialects::mixed::{Mixed, ToValue};
use irdl_dialects::{affine, arith, linalg, scf, tensor, ub};
use irdl_ir::prelude::*;
#[cfg(feature = "pipeline")]
pub(crate) use unranked::chooses_whole_tensor;

/// Replaces `tensor.bitcast`, `gather` and `scatter`, `linalg.pack` and `unpack`, the Winograd transforms,
/// `ub.poison` of a tensor, elementwise ops on tensors of unknown rank, and parallel loops that reduce tensors.
pub fn lower_ops_without_models(rewriter: &mut Rewriter<'_>, root: impl Into<Op>) {
    let has_tensor = |op: &Op| op.result_types(rewriter).any(|ty| ty.is::<TensorType>(rewriter));
    for op in root.into().walk_post_order(rewriter).filter(has_tensor).collect::<Vec<Op>>() {
        rewriter.position_before(op);
        let ranked = if unranked::has_unranked_elements(rewriter, op) {
            unranked::give_rank(rewriter, op)
        } else {
            None
        };
        let op = ranked.unwrap_or(op);
        rewriter.position_before(op);
        let _ = try_on(rewriter, op, elements::bitcast)
            .or_else(|| try_on(rewriter, op, elements::gather))
            .or_else(|| try_on(rewriter, op, elements::scatter))
            .or_else(|| try_on(rewriter, op, elements::pack))
            .or_else(|| try_on(rewriter, op, elements::unpack))
            .or_else(|| try_on(rewriter, op, winograd::filter))
            .or_else(|| try_on(rewriter, op, winograd::input))
            .or_else(|| try_on(rewriter, op, winograd::output))
            .or_else(|| try_on(rewriter, op, reductions::parallel))
            .or_else(|| try_on(rewriter, op, reductions::affine_parallel))
            .or_else(|| try_on(rewriter, op, poison));
    }
}

/// Whether `op` is of a kind that [`lower_ops_without_models`] replaces.
pub(super) fn can_lower(ir: &Ir, op: Op) -> bool {
    let is_winograd = op.is::<linalg::WinogradFilterTransformOp>(ir)
        || op.is::<linalg::WinogradInputTransformOp>(ir)
        || op.is::<linalg::WinogradOutputTransformOp>(ir);
    let has_floats = op.result_types(ir).all(|ty| ty.element_type_or_self(ir).is_float(ir));
    op.is::<tensor::BitcastOp>(ir)
        || unranked::has_unranked_elements(ir, op)
        || op.is::<affine::ParallelOp>(ir)
        || (is_winograd && has_floats)
        || op.is::<tensor::GatherOp>(ir)
        || op.is::<tensor::ScatterOp>(ir)
        || op.is::<linalg::PackOp>(ir)
        || op.is::<linalg::UnPackOp>(ir)
        || op.is::<scf::ParallelOp>(ir)
        || op.is::<ub::PoisonOp>(ir)
}

fn try_on<V: OpView>(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    lower: fn(V, &mut Rewriter<'_>) -> Matched,
) -> Matched {
    lower(op.cast(rewriter)?, rewriter)
}

fn poison(op: ub::PoisonOp, rw: &mut Rewriter<'_>) -> Matched {
    let ty: TensorType = op.result(rw).ty(rw).cast(rw)?;
    let tensor = any_tensor(rw, ty);
    replace(rw, *op, tensor)
}

/// Where any tensor will do, one with no contents costs least.
fn any_tensor(rw: &mut Rewriter<'_>, ty: TensorType) -> Value {
    let shape: List<i64> = ty.shape(rw).unwrap_or_default().iter().map(|&size| size.max(0)).collect();
    let encoding = ty.cast::<RankedTensorType>(rw).and_then(|ty| ty.encoding(rw));
    let ranked = RankedTensorType::with_encoding(rw, &shape, ty.element_type(rw), encoding);
    let tensor = empty(rw, ranked, |_, _| Mixed::Static(0));
    tensor::CastOp::if_needed(rw, tensor, Type::from(ty))
}

/// A `tensor.empty`, whose dynamic sizes `size` gives by their dimension.
fn empty(
    rw: &mut Rewriter<'_>,
    ty: RankedTensorType,
    mut size: impl FnMut(&mut Rewriter<'_>, usize) -> Mixed,
) -> Value {
    let open: List<usize> =
        (0..ty.rank(rw)).filter(|&dimension| ty.shape(rw)[dimension] == DYNAMIC).collect();
    let sizes: List<Value> = open.into_iter().map(|dimension| size(rw, dimension).to_value(rw)).collect();
    tensor::EmptyOp::builder(&sizes).build_as(rw, ty).result(rw)
}

/// Replaces an op's only result with `tensor`, cast to its type.
fn replace(rw: &mut Rewriter<'_>, op: Op, tensor: Value) -> Matched {
    let ty = op.result_at(rw, 0).ty(rw);
    let tensor = tensor::CastOp::if_needed(rw, tensor, ty);
    rw.replace_op(op, &[tensor]);
    Some(())
}

/// Whether a tensor of one type can be cast to the other.
fn can_replace(cx: &Context, own: RankedTensorType, wanted: RankedTensorType) -> bool {
    own.element_type(cx) == wanted.element_type(cx) && shapes_compatible(own.shape(cx), wanted.shape(cx))
}

/// Creates one `scf.for` for each lower bound, upper bound and step, the first outermost. `body` gets the
/// induction variables and the carried values, and returns the next ones.
fn loop_nest(
    rw: &mut Rewriter<'_>,
    ranges: &[[Value; 3]],
    inits: &[Value],
    body: impl FnOnce(&mut Rewriter<'_>, &[Value], &[Value]) -> List<Value>,
) -> List<Value> {
    let mut carried = List::from(inits);
    let mut loops = Vec::new();
    let start = rw.insertion_point();
    for &[lower, upper, step] in ranges {
        let nested = scf::ForOp::create(rw, lower, upper, step, &carried, |_, _, carried| carried.into());
        rw.set_insertion_point(InsertionPoint::Before(*nested.terminator(rw)));
        carried = nested.iteration_arguments(rw);
        loops.push(nested);
    }
    let variables: List<Value> = loops.iter().map(|nested| nested.induction_variable(rw)).collect();
    let mut results = body(rw, &variables, &carried);
    for nested in loops.into_iter().rev() {
        nested.terminator(rw).set_results(rw, &results);
        results = nested.results(rw);
    }
    rw.set_insertion_point(start);
    results
}

fn as_index(rw: &mut Rewriter<'_>, integer: Value) -> Value {
    if integer.ty(rw).is_index() {
        return integer;
    }
    arith::IndexCastOp::builder(integer).build_as(rw, Type::INDEX).out(rw)
}

/// The position of the element that the linalg op whose body is being built computes.
pub(super) fn position(rw: &mut Rewriter<'_>, rank: usize) -> List<Value> {
    (0..rank as i64).map(|dimension| linalg::IndexOp::builder(dimension).build(rw).result(rw)).collect()
}
