//! Lowering `bufferization.clone`.

use irdl_dialects::arith::{AddIOp, ConstantOp, MulIOp};
use irdl_dialects::bufferization::CloneOp;
use irdl_dialects::memref::{
    AllocOp, AllocaOp, CastOp, CopyOp, DeallocOp, DimOp, RankOp, ReinterpretCastOp, ReshapeOp, StoreOp,
};
use irdl_dialects::mixed::{Mixed, ToValue};
use irdl_dialects::scf::ForOp;
use irdl_dialects::slice::Slice;
use irdl_ir::prelude::*;
use irdl_ir::row_major_strides;

use super::runs_once_per_call;

/// Replaces `op` with an allocation and a copy. It fails if no new buffer can have the result's layout.
pub fn lower_clone(rewriter: &mut Rewriter<'_>, op: CloneOp) -> Result<(), Diagnostic> {
    rewriter.position_before(op);
    let input = op.input(rewriter);
    let ty = op.output_type(rewriter);
    let buffer = match ty.cast::<MemRefType>(rewriter) {
        Some(ranked) => allocate_ranked(rewriter, input, ranked).ok_or_else(|| {
            op.error(
                rewriter,
                format!("cannot be lowered: no new buffer has the layout of {}", ty.display(rewriter)),
            )
            .help("give the result the identity layout, or one with strides")
        })?,
        None => {
            let is_repeated = !runs_once_per_call(rewriter, *op);
            allocate_unranked(rewriter, input, ty, is_repeated)
        }
    };
    CopyOp::builder(input, buffer).build(rewriter);
    rewriter.replace_op(op, &[buffer]);
    Ok(())
}

fn allocate_ranked(rewriter: &mut Rewriter<'_>, like: Value, ty: MemRefType) -> Option<Value> {
    let shape = List::from(ty.shape(rewriter));
    let plain = ty.with_layout(rewriter, None);
    let (strides, offset) = ty.strides_and_offset(rewriter)?;
    let is_dense =
        strides.iter().zip(row_major_strides(&shape)).all(|(&own, dense)| [DYNAMIC, dense].contains(&own));
    let is_plain = is_dense && [DYNAMIC, 0].contains(&offset);

    let dynamic = (0..shape.len()).filter(|&dimension| shape[dimension] == DYNAMIC);
    let sizes: List<Value> =
        dynamic.map(|dimension| DimOp::size(rewriter, like, dimension).to_value(rewriter)).collect();
    if is_plain {
        let buffer = AllocOp::builder(&sizes, &[]).build_as(rewriter, plain).memref(rewriter);
        return Some(CastOp::if_needed(rewriter, buffer, ty));
    }
    let (layout, extent) = place_in_flat_buffer(rewriter, Mixed::join(&shape, &sizes), &strides, offset);
    let buffer = allocate_flat(rewriter, extent, ty.into());
    let exact = StridedLayoutAttr::new(rewriter, &strides, layout.offsets[0].to_static());
    let exact = ty.with_layout(rewriter, Some(exact.into()));
    let view = ReinterpretCastOp::create(rewriter, buffer, &layout, exact).result(rewriter);
    Some(CastOp::if_needed(rewriter, view, ty))
}

/// Chooses the strides and the offset that a layout leaves open, and says how many elements a flat buffer needs to
/// hold it. Each open stride steps over all that the others can reach, so no two elements come to lie in one place.
fn place_in_flat_buffer(
    rewriter: &mut Rewriter<'_>,
    sizes: List<Mixed>,
    strides: &[i64],
    offset: i64,
) -> (Slice, Value) {
    let times = |rewriter: &mut Rewriter<'_>, size: Mixed, factor: Mixed| {
        let size = size.to_value(rewriter);
        let factor = factor.to_value(rewriter);
        MulIOp::builder(size, factor).build(rewriter).result(rewriter)
    };
    let plus = |rewriter: &mut Rewriter<'_>, left: Value, right: Value| {
        AddIOp::builder(left, right).build(rewriter).result(rewriter)
    };

    let mut start = Mixed::Static(if offset == DYNAMIC { 0 } else { offset });
    let mut extent = ConstantOp::index(rewriter, start.to_static().saturating_add(1));
    for (&size, &stride) in sizes.iter().zip(strides).filter(|&(_, &stride)| stride != DYNAMIC) {
        let span = times(rewriter, size, Mixed::Static(stride.abs()));
        extent = plus(rewriter, extent, span);
        // A negative stride reaches back from the offset. One that the type fixes leaves room for that already.
        if stride < 0 && offset == DYNAMIC {
            let earlier = start.to_value(rewriter);
            start = Mixed::Dynamic(plus(rewriter, earlier, span));
        }
    }
    let mut chosen: List<Mixed> = strides.iter().copied().map(Mixed::Static).collect();
    for dimension in (0..strides.len()).rev().filter(|&dimension| strides[dimension] == DYNAMIC) {
        chosen[dimension] = Mixed::Dynamic(extent);
        extent = times(rewriter, sizes[dimension], Mixed::Dynamic(extent));
    }
    (Slice { offsets: [start].into(), sizes, strides: chosen }, extent)
}

fn allocate_unranked(
    rewriter: &mut Rewriter<'_>,
    like: Value,
    ty: BaseMemRefType,
    is_repeated: bool,
) -> Value {
    let zero = ConstantOp::index(rewriter, 0);
    let one = ConstantOp::index(rewriter, 1);
    let rank = RankOp::builder(like).build(rewriter).result(rewriter);
    let list = MemRefType::new(rewriter, &[DYNAMIC], Type::INDEX, None, None);
    // A loop would pile the lists of sizes up on the stack.
    let shape = if is_repeated {
        AllocOp::builder(&[rank], &[]).build_as(rewriter, list).memref(rewriter)
    } else {
        AllocaOp::builder(&[rank], &[]).build_as(rewriter, list).memref(rewriter)
    };
    let count = ForOp::create(rewriter, zero, rank, one, &[one], |rewriter, dimension, count| {
        let size = DimOp::builder(like, dimension).build(rewriter).result(rewriter);
        StoreOp::builder(size, shape, &[dimension]).build(rewriter);
        [MulIOp::builder(count[0], size).build(rewriter).result(rewriter)].into()
    });
    let buffer = allocate_flat(rewriter, count.results(rewriter)[0], ty);
    let reshaped = ReshapeOp::builder(buffer, shape).build_as(rewriter, ty).result(rewriter);
    if is_repeated {
        DeallocOp::builder(shape).build(rewriter);
    }
    reshaped
}

fn allocate_flat(rewriter: &mut Rewriter<'_>, count: Value, like: BaseMemRefType) -> Value {
    let ty =
        MemRefType::new(rewriter, &[DYNAMIC], like.element_type(rewriter), None, like.memory_space(rewriter));
    AllocOp::builder(&[count], &[]).build_as(rewriter, ty).memref(rewriter)
}
