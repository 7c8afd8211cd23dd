//! `convert-linalg-to-memref-stream`: the same loop nest, with its bounds spelled out.
//!
//! A `memref_stream.generic` has its parallel loops outside its reductions, so some may have to move out:
//!
//! ```text
//! for k (reduction) { for i (parallel) { out[i] += ... } }       // can be swapped
//! for k (reduction) { for i (parallel) { out[k + i] += ... } }   // cannot: out[2] would get its terms backwards
//! ```
//!
//! The swap is sound if two iterations that touch one element always agree on the loops that move, since the other
//! loops keep their order. Where that is not known, nothing moves, and those loops become reductions, which run in order.

use foldhash::HashSet;
use irdl_dialects::linalg;
use irdl_dialects::memref_stream::{GenericOp, IteratorType, YieldOp};
use irdl_ir::prelude::*;

use super::aliasing::Aliasing;
use super::coverage::overlaps_itself;
use super::{convert_each, erase_dead_ops};

/// Turns each `linalg.generic` on memrefs of static shape into a `memref_stream.generic`.
#[irdl_pass(name = "convert-linalg-to-memref-stream")]
#[non_exhaustive]
pub struct ConvertLinalgToMemRefStreamPass;

impl Pass for ConvertLinalgToMemRefStreamPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        erase_dead_ops(root, rewriter)?;
        // All are decided first, since the analysis refers to the ops that are replaced.
        let aliasing = Aliasing::new(rewriter, root);
        let generics = root.walk::<linalg::GenericOp>(rewriter);
        let reorderable: HashSet<Op> = generics
            .filter(|&op| can_move_parallel_loops_out(rewriter, op, &aliasing))
            .map(|op| *op)
            .collect();
        convert_each(root, rewriter, |source: linalg::GenericOp, rw| {
            convert(source, rw, reorderable.contains(&*source))
        })
    }
}

/// The parallel loops that stand inside a reduction.
fn inner_parallel_loops(kinds: &[linalg::IteratorType]) -> List<usize> {
    let is_parallel = |&dim: &usize| kinds[dim] == linalg::IteratorType::Parallel;
    (0..kinds.len()).skip_while(is_parallel).filter(is_parallel).collect()
}

fn can_move_parallel_loops_out(ir: &Ir, source: linalg::GenericOp, aliasing: &Aliasing) -> bool {
    let moved = inner_parallel_loops(&source.iterators(ir));
    if moved.is_empty() {
        return true;
    }
    let outputs = source.outputs(ir);
    let maps = source.maps(ir);
    let tells_iterations_apart = |(output, map): (&Value, &AffineMap)| {
        let is_an_index = |&dim: &usize| map.results(ir).iter().any(|index| index.as_dim(ir) == Some(dim));
        let ty = output.ty(ir).cast::<MemRefType>(ir);
        ty.is_some_and(|ty| !overlaps_itself(ir, ty)) && moved.iter().all(is_an_index)
    };
    let only_reads = |op: Op| op.all_effects(ir, |_, effect| effect.kind == EffectKind::Read);
    outputs.iter().zip(&maps[maps.len() - outputs.len()..]).all(tells_iterations_apart)
        && source.region(ir).ops(ir).all(only_reads)
        && !aliasing.unshared_outputs(ir, *source, &outputs).contains(&false)
}

fn convert(source: linalg::GenericOp, rw: &mut Rewriter<'_>, can_reorder: bool) -> Result<(), Diagnostic> {
    check_convertible(rw, source)?;
    let mut kinds = source.iterators(rw);
    if !can_reorder {
        for dim in inner_parallel_loops(&kinds) {
            kinds[dim] = linalg::IteratorType::Reduction;
        }
    }
    // The sort is stable, so the loops of each kind keep their order.
    let mut order: List<usize> = (0..kinds.len()).collect();
    order.sort_by_key(|&dim| kinds[dim] == linalg::IteratorType::Reduction);

    let maps = reorder_loops(rw, &source.maps(rw), &order);
    let bounds = static_bounds(rw, source, &maps)?;
    let loops: List<IteratorType> = order.iter().map(|&dim| convert_kind(kinds[dim])).collect();
    let generic =
        GenericOp::builder(&source.inputs(rw), &source.outputs(rw), &[], bounds, maps, loops, []).build(rw);
    generic.set_doc(rw, source.doc(rw));
    generic.set_library_call(rw, source.library_call(rw));
    rw.set_attributes(generic, source.attributes(rw));
    rw.move_blocks(source.region(rw), generic.body(rw));
    rw.erase_op(source);

    if let Some(end) = generic.body(rw).entry(rw).and_then(|payload| linalg::YieldOp::ending(rw, payload)) {
        rw.position_before(end);
        YieldOp::builder(&end.values(rw)).build(rw);
        rw.erase_op(end);
    }
    Ok(())
}

fn check_convertible(ir: &Ir, source: linalg::GenericOp) -> Verified {
    if source.operand_types(ir).any(|ty| ty.is::<TensorType>(ir)) {
        return Err(Diagnostic::error("works on tensors, but streams need memrefs")
            .help("run `one-shot-bufferize` first"));
    }
    if let Some(output) = source.outputs_uses(ir).types(ir).iter().find(|ty| !ty.is::<MemRefType>(ir)) {
        bail!("writes to {}, but streams need memrefs", output.display(ir));
    }
    if let Some(index) = source.region(ir).ops(ir).find(|op| op.is::<linalg::IndexOp>(ir)) {
        return Err(Diagnostic::error(
            "needs the index of a loop, which 'memref_stream.generic' does not give",
        )
        .note(index.location(ir), "it is asked for here"));
    }
    Ok(())
}

fn convert_kind(kind: linalg::IteratorType) -> IteratorType {
    match kind {
        linalg::IteratorType::Parallel => IteratorType::Parallel,
        linalg::IteratorType::Reduction => IteratorType::Reduction,
    }
}

/// The maps for a nest whose n-th loop is the old loop `order[n]`.
fn reorder_loops(cx: &Context, maps: &[AffineMap], order: &[usize]) -> List<AffineMap> {
    let mut new_positions: List<usize> = (0..order.len()).collect();
    new_positions.sort_by_key(|&position| order[position]);
    maps.iter().map(|map| map.compose(cx, AffineMap::permutation(cx, &new_positions))).collect()
}

/// The bound of each loop: the static size of some dimension that it indexes by itself.
fn static_bounds(ir: &Ir, source: linalg::GenericOp, maps: &[AffineMap]) -> Result<List<i64>, Diagnostic> {
    let mut bounds = vec![DYNAMIC; source.iterators(ir).len()];
    for (map, ty) in maps.iter().zip(source.operand_types(ir)) {
        let shape = ty.cast::<MemRefType>(ir).map(|ty| ty.shape(ir)).unwrap_or_default();
        for (index, &size) in map.results(ir).iter().zip(shape) {
            if let Some(dim) = index.as_dim(ir).filter(|&dim| bounds[dim] == DYNAMIC) {
                bounds[dim] = size;
            }
        }
    }
    ensure!(
        !bounds.contains(&DYNAMIC),
        "has a loop of dynamic size, but 'memref_stream.generic' needs static bounds"
    );
    Ok(bounds.into())
}
