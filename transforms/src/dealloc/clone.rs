//! Lowering `bufferization.clone`.

use irdl_dialects::arith::{AddIOp, ConstantOp, MulIOp};
use irdl_dialects::bufferization::CloneOp;
use irdl_dialects::memref::{
    AllocOp, AllocaOp, CastOp, CopyOp, DeallocOp, DimOp, RankOp, ReinterpretCastOp, ReshapeOp, StoreOp,
};
use irdl_dialects::mixed::Mixed;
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
            .help("give the result the identity layout, or constant strides that are not negative")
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
    let offset = if offset == DYNAMIC { 0 } else { offset };
    if !is_plain && strides.iter().chain([&offset]).any(|&number| number < 0) {
        return None;
    }
    let dynamic = (0..shape.len()).filter(|&dimension| shape[dimension] == DYNAMIC);
    let sizes: List<Value> =
        dynamic.map(|dimension| DimOp::size(rewriter, like, dimension).to_value(rewriter)).collect();
    if is_plain {
        let buffer = AllocOp::builder(&sizes, &[]).build_as(rewriter, plain).memref(rewriter);
        return Some(CastOp::if_needed(rewriter, buffer, ty));
    }
    // Any other layout is a view of a flat buffer that reaches past its last element.
    let layout = Slice {
        offsets: [Mixed::Static(offset)].into(),
        sizes: Mixed::join(&shape, &sizes),
        strides: strides.iter().copied().map(Mixed::Static).collect(),
    };
    let mut extent = ConstantOp::index(rewriter, offset.checked_add(1)?);
    for (size, stride) in layout.sizes.iter().zip(&layout.strides) {
        let size = size.to_value(rewriter);
        let stride = stride.to_value(rewriter);
        let span = MulIOp::builder(size, stride).build(rewriter).result(rewriter);
        extent = AddIOp::builder(extent, span).build(rewriter).result(rewriter);
    }
    let buffer = allocate_flat(rewriter, extent, ty.into());
    let exact = ty.with_layout(rewriter, Some(StridedLayoutAttr::new(rewriter, &strides, offset).into()));
    let view = ReinterpretCastOp::create(rewriter, buffer, &layout, exact).result(rewriter);
    Some(CastOp::if_needed(rewriter, view, ty))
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
