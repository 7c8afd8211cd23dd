//! The views that show part of a buffer, or lay it out anew.

use irdl_ir::prelude::*;

use super::canonicalize;
use super::layout::{Strided, has_identity_layout, strided_like, wrong_result};
use crate::shape;
use crate::sizes::ResultSizes;
use crate::slice::{Slice, SliceFields, dropped_where, slice_methods, without_dropped};

slice_methods!(SubViewOp, ReinterpretCastOp);

/// Shows a slice of a buffer.
#[irdl_op(name = "memref.subview", traits(NoEffects, ContextFree), implements(ResultSizes, Speculatable), verify,
    require(result.memory_space() == source.memory_space()), fold,
    canonicalize(canonicalize::skip_whole_subview, canonicalize::refine_subview),
    format($source $slice attr-dict ":" type($source) "to" type($result)))]
pub struct SubViewOp<Element: AnyType> {
    /// The whole.
    #[irdl(viewed)]
    source: Operand<ShapedOf<Element, Strided>>,
    slice: Fields<SliceFields>,
    /// The view. Its type may leave out sizes of 1.
    #[irdl(printed = "subview")]
    result: Res<ShapedOf<Element, Strided>>,
}

impl SubViewOp {
    /// Makes the op, with the type that [`SubViewOp::infer_type`] gives. Panics if there is none.
    pub fn create(
        rewriter: &mut Rewriter<'_>,
        source: Value,
        slice: &Slice,
        result_shape: Option<&[i64]>,
    ) -> Self {
        let whole = source.ty(rewriter).cast(rewriter);
        let ty = whole.and_then(|whole| Self::infer_type(rewriter, whole, slice, result_shape));
        Self::create_as(rewriter, source, slice, ty.expect("a subview is a slice of a strided memref"))
    }

    /// Makes the op with the given type.
    pub fn create_as(rewriter: &mut Rewriter<'_>, source: Value, slice: &Slice, ty: MemRefType) -> Self {
        Self::mixed_builder(source, &slice.offsets, &slice.sizes, &slice.strides).build_as(rewriter, ty)
    }

    /// The type of a view of `source`, without the sizes of 1 that `result_shape` leaves out.
    ///
    /// It is `None` if `source` is not strided, or if the slice does not suit it or `result_shape`.
    pub fn infer_type(
        cx: &Context,
        source: MemRefType,
        slice: &Slice,
        result_shape: Option<&[i64]>,
    ) -> Option<MemRefType> {
        let dropped = slice.dropped_dims(result_shape.unwrap_or(&slice.shape()))?;
        Self::infer_type_without(cx, source, slice, &dropped)
    }

    pub(super) fn infer_type_without(
        cx: &Context,
        source: MemRefType,
        slice: &Slice,
        dropped: &[bool],
    ) -> Option<MemRefType> {
        let (strides, offset) = sliced_layout(cx, source, slice)?;
        let shape = without_dropped(&slice.shape(), dropped);
        let strides = without_dropped(&strides, dropped);
        Some(strided_like(cx, source, &shape, &strides, offset))
    }

    /// For each dimension of the source, whether the result leaves it out, or `None` if the op is not valid.
    ///
    /// Unlike [`Slice::dropped_dims`], it tells sizes of 1 apart by their strides.
    pub fn dropped_dims(self, ir: &Ir) -> Option<List<bool>> {
        let slice = self.slice(ir);
        let result = self.result_type(ir);
        let (strides, offset) = sliced_layout(ir, self.source_type(ir), &slice)?;
        let (kept_strides, _) = result.strides_and_offset(ir).filter(|layout| layout.1 == offset)?;
        let kept = result.shape(ir).iter().copied().zip(kept_strides);
        // Of like dimensions the first ones go, as in MLIR.
        let all = slice.shape().into_iter().zip(strides);
        let mut dropped = dropped_where(all.rev(), kept.rev(), |&(size, _)| size == 1)?;
        dropped.reverse();
        Some(dropped)
    }

    fn verify(self, ir: &Ir) -> Verified {
        let source = self.source_type(ir);
        let result = self.result_type(ir);
        let slice = self.slice(ir);
        slice.verify_part(ir, source.shape(ir), result.shape(ir))?;
        if self.dropped_dims(ir).is_none()
            && let Some(expected) = Self::infer_type(ir, source, &slice, Some(result.shape(ir)))
        {
            return Err(wrong_result(ir, expected, result));
        }
        Ok(())
    }
}

/// The strides and the offset of a slice of `source`.
fn sliced_layout(cx: &Context, source: MemRefType, slice: &Slice) -> Option<(List<i64>, i64)> {
    let (mut strides, mut offset) = source.strides_and_offset(cx)?;
    if [&slice.offsets, &slice.sizes, &slice.strides].iter().any(|list| list.len() != strides.len()) {
        return None;
    }
    for ((stride, start), step) in strides.iter_mut().zip(&slice.offsets).zip(&slice.strides) {
        offset = shape::add(offset, shape::multiply(start.to_static(), *stride));
        *stride = shape::multiply(*stride, step.to_static());
    }
    Some((strides, offset))
}

/// Shows a buffer's allocation with a new offset, sizes and strides, whatever the old ones were.
///
/// It has one offset: how many elements of the allocation come before the view.
#[irdl_op(name = "memref.reinterpret_cast", traits(NoEffects),
    require(
        count(mixed_offsets) == 1,
        count(mixed_sizes) == result.rank(),
        count(mixed_strides) == result.rank(),
        each(mixed_offsets) >= 0,
        each(mixed_sizes) >= 0,
        result.memory_space() == source.memory_space(),
        implied_by(result.shape(), mixed_sizes),
        implied_by(offset(result), mixed_offsets),
        implied_by(strides(result), mixed_strides),
    ),
    canonicalize(canonicalize::skip_reinterpreted_view, canonicalize::skip_round_trip,
        canonicalize::refine_reinterpretation),
    format($source "to" "offset" "" ":" "[" $mixed_offsets "]" "," "sizes" "" ":" "[" $mixed_sizes "]" ","
        "strides" "" ":" "[" $mixed_strides "]" attr-dict ":" type($source) "to" type($result)))]
pub struct ReinterpretCastOp<Element: AnyType> {
    /// The buffer.
    #[irdl(viewed)]
    source: Operand<ShapedOf<Element, AnyMemRef>>,
    slice: Fields<SliceFields>,
    /// The view.
    #[irdl(printed = "reinterpret_cast")]
    result: Res<ShapedOf<Element, Strided>>,
}

impl ReinterpretCastOp {
    /// Makes the op. `layout` has one offset.
    pub fn create(rewriter: &mut Rewriter<'_>, source: Value, layout: &Slice, ty: MemRefType) -> Self {
        Self::mixed_builder(source, &layout.offsets, &layout.sizes, &layout.strides).build_as(rewriter, ty)
    }
}

fn offset(cx: &Context, memref: MemRefType) -> Option<List<i64>> {
    memref.strides_and_offset(cx).map(|(_, offset)| [offset].into())
}

fn strides(cx: &Context, memref: MemRefType) -> Option<List<i64>> {
    memref.strides_and_offset(cx).map(|(strides, _)| strides)
}

/// Shows a buffer with its dimensions in another order.
#[irdl_op(name = "memref.transpose", traits(Pure), verify, fold,
    canonicalize(canonicalize::merge_transposes),
    format($r#in bare-map($permutation) attr-dict ":" type($r#in) "to" type($result)))]
pub struct TransposeOp {
    /// The buffer.
    #[irdl(viewed)]
    r#in: Operand<Strided>,
    /// Maps the buffer's dimensions to the view's.
    permutation: Prop<AffineMap>,
    /// The view.
    #[irdl(printed = "transpose")]
    result: Res<Strided>,
}

impl TransposeOp {
    /// The type of the view, if `source` is strided and the map permutes its dimensions.
    pub fn infer_type(cx: &Context, source: MemRefType, permutation: AffineMap) -> Option<MemRefType> {
        if !permutation.is_permutation(cx) || permutation.dim_count(cx) != source.rank(cx) {
            return None;
        }
        let (strides, offset) = source.strides_and_offset(cx)?;
        let permute = |items: &[i64]| -> Option<List<i64>> {
            permutation.results(cx).iter().map(|dimension| Some(items[dimension.as_dim(cx)?])).collect()
        };
        Some(strided_like(cx, source, &permute(source.shape(cx))?, &permute(&strides)?, offset))
    }

    fn verify(self, ir: &Ir) -> Verified {
        let source = self.in_type(ir);
        let result = self.result_type(ir);
        let Some(expected) = Self::infer_type(ir, source, self.permutation(ir)) else {
            bail!("needs a map that permutes the {} dimensions of {}", source.rank(ir), source.display(ir));
        };
        let meaning = |ty: MemRefType| (ty.with_layout(ir, None), ty.strides_and_offset(ir));
        if meaning(expected) == meaning(result) { Ok(()) } else { Err(wrong_result(ir, expected, result)) }
    }
}

/// Shows contiguous bytes as elements of any type and shape.
#[irdl_op(name = "memref.view", traits(NoEffects), implements(ResultSizes),
    require(
        has_identity_layout(source),
        has_identity_layout(result),
        result.memory_space() == source.memory_space(),
        count(sizes) == result.dynamic_dim_count(),
    ),
    canonicalize(canonicalize::refine_view), fold,
    format($source "[" $byte_shift "]" "" "[" $sizes "]" attr-dict ":" type($source) "to" type($result)))]
pub struct ViewOp {
    /// The bytes.
    #[irdl(viewed)]
    source: Operand<And<RankedMemRefOf<I8>, Rank<1>>>,
    /// How many of them come before the view.
    byte_shift: Operand<Index>,
    /// One size for each `?` of the result.
    sizes: Vec<Operand<Index>>,
    /// The view.
    #[irdl(printed = "view")]
    result: Res<AnyRankedMemRef>,
}
