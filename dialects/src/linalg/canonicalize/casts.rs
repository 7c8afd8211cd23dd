//! Gives structured ops the most static types that are known for their operands.
//!
//! ```text
//! linalg.add ins(%a, %b : tensor<4xf32>, tensor<?xf32>) outs(%c : tensor<?xf32>)
//! ```
//!
//! One loop runs over all three operands, so their sizes must be equal at run time, and `%b` and `%c` can be cast to
//! `tensor<4xf32>`. A size is also known from the source of a cast that forgets it, and from a cast of the result that is
//! sure to run. The op's users get its result cast back to the old type.

use irdl_ir::prelude::*;

use super::as_structured;
use crate::linalg::structured::{shape_of, verify_sizes};
use crate::linalg::{AnyStructured, SoftmaxOp};
use crate::support::types_of;
use crate::{memref, tensor};

/// The operands without the casts that only forget, if there is such a cast.
fn most_static_memrefs(ir: &Ir, op: Op) -> Option<List<Value>> {
    if op.operands(ir).all(|operand| operand.defined_by::<memref::CastOp>(ir).is_none()) {
        return None;
    }
    let sources: List<Value> =
        op.operands(ir).map(|operand| memref::CastOp::most_static(ir, operand)).collect();
    op.operands(ir).ne(sources.iter().copied()).then_some(sources)
}

/// Dynamic sizes may hide a mismatch in code that never runs, which must not become an invalid op.
fn is_valid_with(ir: &Ir, op: AnyStructured, types: &[Type]) -> bool {
    verify_sizes(ir, types, &op.indexing_maps(ir), op.iterator_types(ir).len()).is_ok()
}

/// Uses the sources of `memref.cast` ops that only forget.
pub fn skip_memref_casts(op: impl OpDeclaration, rewriter: &mut Rewriter<'_>) -> Matched {
    let sources = most_static_memrefs(rewriter, op.into())?;
    if !is_valid_with(rewriter, as_structured(rewriter, op)?, &types_of(rewriter, &sources)) {
        return None;
    }
    rewriter.set_operands(op, &sources);
    Some(())
}

/// As [`skip_memref_casts`], for the one op on memrefs that is not structured.
pub fn skip_softmax_casts(op: SoftmaxOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let sources = most_static_memrefs(rewriter, *op)?;
    let [input, output] = *types_of(rewriter, &sources) else { return None };
    if !shapes_compatible(shape_of(rewriter, input), shape_of(rewriter, output)) {
        return None;
    }
    rewriter.set_operands(op, &sources);
    Some(())
}

/// Adds a static `size` to what is `known`. It fails if the two differ.
fn learn(known: &mut i64, size: i64) -> Matched {
    if *known == DYNAMIC {
        *known = size;
    }
    sizes_compatible(*known, size).then_some(())
}

/// Learns from the casts of each result. Only one in the op's block is sure to run whenever the op does.
fn learn_from_users(ir: &Ir, op: AnyStructured, shapes: &mut [List<i64>]) -> Matched {
    for (result, output) in op.result_values(ir).zip(op.destinations(ir)) {
        let casts = result.users(ir).filter_map(|user| user.cast::<tensor::CastOp>(ir));
        for cast in casts.filter(|cast| cast.block(ir) == op.block(ir)) {
            let sizes = cast.dest_type(ir).shape(ir).unwrap_or_default();
            for (known, &size) in shapes[output.index()].iter_mut().zip(sizes) {
                learn(known, size)?;
            }
        }
    }
    Some(())
}

/// Spreads each static size to the other dimensions that the same loop indexes.
fn share_loop_sizes(ir: &Ir, op: AnyStructured, shapes: &mut [List<i64>]) -> Matched {
    let maps = op.indexing_maps(ir);
    if !maps.iter().all(|map| map.is_projected_permutation(ir, false)) {
        return Some(());
    }
    let loops: Option<Vec<usize>> =
        maps.iter().flat_map(|map| map.results(ir)).map(|index| index.as_dim(ir)).collect();
    let Some(loops) = loops else { return Some(()) };
    let mut loop_sizes = vec![DYNAMIC; op.iterator_types(ir).len()];
    for (&position, &size) in loops.iter().zip(shapes.iter().flatten()) {
        learn(&mut loop_sizes[position], size)?;
    }
    for (&position, size) in loops.iter().zip(shapes.iter_mut().flat_map(|shape| shape.iter_mut())) {
        *size = loop_sizes[position];
    }
    Some(())
}

/// Makes static each size of a tensor operand that a cast before or after the op, or another operand, gives.
pub fn refine_tensor_types(op: impl OpDeclaration, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir = &**rewriter;
    let op = as_structured(rewriter, op)?;
    let as_tensor = |value: Value| value.ty(ir).cast::<RankedTensorType>(ir);
    if op.operands(ir).filter_map(as_tensor).all(|ty| ty.has_static_shape(ir)) {
        return None;
    }

    let sources: List<Value> =
        op.operands(ir).map(|operand| tensor::CastOp::most_static(ir, operand)).collect();
    let mut shapes: Vec<List<i64>> =
        sources.iter().map(|source| shape_of(ir, source.ty(ir)).into()).collect();
    learn_from_users(ir, op, &mut shapes)?;
    share_loop_sizes(ir, op, &mut shapes)?;
    let refined = |(&source, shape): (&Value, &List<i64>)| {
        as_tensor(source).map_or(source.ty(ir), |ty| ty.with_shape(ir, shape).into())
    };
    let types: List<Type> = sources.iter().zip(&shapes).map(refined).collect();
    if op.operand_types(ir).eq(types.iter().copied()) || !is_valid_with(ir, op, &types) {
        return None;
    }

    let operands: List<Value> = sources
        .iter()
        .zip(&types)
        .map(|(&source, &ty)| tensor::CastOp::if_needed(rewriter, source, ty))
        .collect();
    rewriter.set_operands(op, &operands);
    rewriter.position_after(op);
    for (result, output) in op.result_values(rewriter).zip(op.destinations(rewriter)).collect::<List<_>>() {
        retype(rewriter, result, types[output.index()]);
    }
    Some(())
}

/// Changes the type of `result`, whose users get it cast back.
pub(super) fn retype(rewriter: &mut Rewriter<'_>, result: Value, ty: Type) {
    let former = result.ty(rewriter);
    if former != ty {
        rewriter.set_type(result, ty);
        let cast = tensor::CastOp::builder(result).build_as(rewriter, former);
        rewriter.replace_uses_if(result, cast.dest(rewriter), |_, operand| operand.op() != *cast);
    }
}
