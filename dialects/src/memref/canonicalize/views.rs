//! Rewrites of `subview`, `reinterpret_cast`, `transpose` and `view`.

use irdl_ir::prelude::*;

use super::{castable, ranked_source, ranked_type, replace_by_cast};
use crate::memref::layout::strided_like;
use crate::memref::*;
use crate::mixed::Mixed;
use crate::shape;

/// A subview of everything is at most a cast.
pub fn skip_whole_subview(op: SubViewOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rewriter);
    let ty = op.source_type(rewriter);
    castable(rewriter, ty, op.result_type(rewriter))?;
    if !op.slice(rewriter).is_whole(rewriter, ty.shape(rewriter)) {
        return None;
    }
    replace_by_cast(rewriter, *op, source)
}

/// Makes constant operands static, and slices the source of a cast.
pub fn refine_subview(op: SubViewOp, rewriter: &mut Rewriter<'_>) -> Matched {
    // Most subviews have nothing to refine, which shows without building their slice.
    let may_refine = |operand: Value| {
        operand.defined_by::<CastOp>(rewriter).is_some() || operand.constant(rewriter).is_some()
    };
    if !op.operands(rewriter).any(may_refine) {
        return None;
    }
    let old_slice = op.slice(rewriter);
    let source = CastOp::most_static(rewriter, op.source(rewriter));
    let slice = old_slice.with_constants(rewriter);
    if source == op.source(rewriter) && slice == old_slice {
        return None;
    }
    let whole = ranked_type(rewriter, source)?;
    slice.verify_within(whole.shape(rewriter)).ok()?;
    let ty = SubViewOp::infer_type_without(rewriter, whole, &slice, &op.dropped_dims(rewriter)?)?;
    castable(rewriter, ty, op.result_type(rewriter))?;
    let view = SubViewOp::create_as(rewriter, source, &slice, ty).result(rewriter);
    replace_by_cast(rewriter, *op, view)
}

/// Only the source's allocation matters, so the views on the way to it do not.
pub fn skip_reinterpreted_view(op: ReinterpretCastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let view = op.source(rewriter).defining_op(rewriter)?;
    let starts_at_zero =
        |subview: SubViewOp| subview.slice(ir).offsets.iter().all(|offset| offset.constant(ir) == Some(0));
    if !(view.is::<ReinterpretCastOp>(ir)
        || view.is::<CastOp>(ir)
        || view.is::<ExtractStridedMetadataOp>(ir)
        || view.cast(ir).is_some_and(starts_at_zero))
    {
        return None;
    }
    let source = view.cast::<AnyViewLike>(ir)?.viewed(ir).value(ir);
    op.set_source(rewriter, source);
    Some(())
}

/// Giving a buffer the layout that it has is at most a cast.
pub fn skip_round_trip(op: ReinterpretCastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let source = op.source(rewriter);
    let ty = castable(ir, ranked_type(ir, source)?, op.result_type(ir))?;
    let layout = op.slice(ir);
    let (strides, offset) = ty.strides_and_offset(ir)?;
    let stated = [&[offset], ty.shape(ir), &strides].concat();
    let given = layout.offsets.iter().chain(&layout.sizes).chain(&layout.strides);
    // The results of `extract_strided_metadata` come in the same order: the offset, the sizes, the strides.
    let is_own = |position: usize, value: Value| {
        let metadata =
            value.defined_by::<ExtractStridedMetadataOp>(ir).filter(|metadata| metadata.source(ir) == source);
        metadata.is_some_and(|metadata| value.index(ir) == metadata.offset(ir).index(ir) + position)
    };
    let is_same = given.zip(stated).enumerate().all(|(position, (&given, stated))| {
        (stated != DYNAMIC && given.constant(ir) == Some(stated))
            || matches!(given, Mixed::Dynamic(value) if is_own(position, value))
    });
    if is_same { replace_by_cast(rewriter, *op, source) } else { None }
}

/// Makes constant operands static.
pub fn refine_reinterpretation(op: ReinterpretCastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = op.slice(rewriter);
    let result = op.result_type(rewriter);
    let layout = old.with_constants(rewriter);
    if layout == old {
        return None;
    }
    let strides = Mixed::split(&layout.strides).0;
    let offset = layout.offsets.first()?.to_static();
    let ty = castable(rewriter, strided_like(rewriter, result, &layout.shape(), &strides, offset), result)?;
    let source = op.source(rewriter);
    let view = ReinterpretCastOp::create(rewriter, source, &layout, ty).result(rewriter);
    replace_by_cast(rewriter, *op, view)
}

/// Two transposes are one, whose permutation is their composition.
pub fn merge_transposes(op: TransposeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let inner: TransposeOp = op.r#in(rewriter).defined_by(rewriter)?;
    let source = inner.r#in(rewriter);
    let permutation = op.permutation(rewriter).compose(rewriter, inner.permutation(rewriter));
    op.set_in(rewriter, source);
    op.set_permutation(rewriter, permutation);
    Some(())
}

/// Moves constant sizes into the type, and views the source of a cast.
pub fn refine_view(op: ViewOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rewriter);
    let shift = op.byte_shift(rewriter);
    let old = op.result_type(rewriter);
    let Some((shape, sizes)) = shape::with_constant_sizes(rewriter, old.shape(rewriter), &op.sizes(rewriter))
    else {
        let source = ranked_source(rewriter, source)?;
        if !has_identity_or_unit_layout(rewriter, ranked_type(rewriter, source)?) {
            return None;
        }
        op.set_source(rewriter, source);
        return Some(());
    };
    let ty = old.with_shape(rewriter, &shape);
    let view = ViewOp::builder(source, shift, &sizes).build_as(rewriter, ty).result(rewriter);
    replace_by_cast(rewriter, *op, view)
}
