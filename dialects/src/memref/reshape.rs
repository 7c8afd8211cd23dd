//! The views that show the same elements in another shape.

use irdl_ir::prelude::*;

use super::canonicalize;
use super::layout::{Strided, has_identity_layout, has_identity_or_unit_layout, strided_like, wrong_result};
use crate::reassociation::{self, TypeAsOutputShape, collapsed_shape, members};
use crate::shape;
use crate::sizes::ResultSizes;

/// Shows a contiguous buffer in a shape that is read from another buffer.
#[irdl_op(name = "memref.reshape", implements(ResultSizes),
    require(
        has_identity_layout(source),
        has_identity_layout(result),
        shape.element_count() == result.rank()?,
    ), format(
    $source "(" $shape ")" attr-dict ":" functional-type(operands, results)))]
pub struct ReshapeOp<Element: AnyType> {
    /// The buffer.
    #[irdl(viewed)]
    source: Operand<ShapedOf<Element, AnyMemRef>>,
    /// The new sizes.
    #[irdl(read)]
    shape: Operand<And<RankedMemRefOf<SignlessIntegerOrIndex>, Rank<1>>>,
    /// The view.
    #[irdl(printed = "reshape")]
    result: Res<ShapedOf<Element, AnyMemRef>>,
}

/// Shows each dimension as a group of dimensions.
#[irdl_op(name = "memref.expand_shape", traits(NoEffects), implements(Speculatable), verify,
    require(
        implied_by(result.shape(), output_sizes),
        because(has(collapsed_shape(result, reassociation)), "the groups must list each dimension once and in order"),
        src.shape() == collapsed_shape(result, reassociation)?,
    ),
    canonicalize(canonicalize::merge_reshapes, canonicalize::refine_expansion),
    format($src $reassociation "output_shape" " " "[" $output_sizes "]" attr-dict
        ":" type($src) "into" type($result)),
    also_parse($src $reassociation $output_shape attr-dict ":" type($src) "into"
        custom<TypeAsOutputShape>(type($result), $static_output_shape)))]
pub struct ExpandShapeOp {
    /// The buffer.
    #[irdl(viewed)]
    src: Operand<Strided>,
    /// For each dimension of `src`, the dimensions of the result that it becomes.
    reassociation: Prop<Vec<Vec<i64>>>,
    /// The sizes of the result.
    #[irdl(values = output_shape, numbers = static_output_shape)]
    output_sizes: Vec<Mixed>,
    /// The view.
    #[irdl(printed = "expand_shape")]
    result: Res<Strided>,
}

impl ExpandShapeOp {
    /// The type of the view, if `source` is strided and the groups join `result_shape` into its shape.
    pub fn infer_type(
        cx: &Context,
        source: MemRefType,
        result_shape: &[i64],
        groups: &[List<i64>],
    ) -> Option<MemRefType> {
        reassociation::collapse(result_shape, groups).filter(|shape| **shape == *source.shape(cx))?;
        if has_identity_or_unit_layout(cx, source) {
            return Some(source.with_layout(cx, None).with_shape(cx, result_shape));
        }
        let (source_strides, offset) = source.strides_and_offset(cx)?;
        let mut strides: List<i64> = result_shape.iter().map(|_| 1).collect();
        for (group, mut stride) in groups.iter().zip(source_strides) {
            for &dimension in group.iter().rev() {
                strides[dimension as usize] = stride;
                stride = shape::multiply(stride, result_shape[dimension as usize]);
            }
        }
        Some(strided_like(cx, source, result_shape, &strides, offset))
    }

    fn verify(self, ir: &Ir) -> Verified {
        let source = self.src_type(ir);
        let result = self.result_type(ir);
        let groups = self.reassociation(ir);
        let expanded = result.shape(ir);
        verify_rank_0(expanded, &groups)?;
        if let Some(expected) = Self::infer_type(ir, source, expanded, &groups).filter(|&ty| ty != result) {
            return Err(wrong_result(ir, expected, result));
        }
        Ok(())
    }
}

/// Shows each group of neighbouring dimensions, which must be contiguous, as one.
#[irdl_op(name = "memref.collapse_shape", traits(NoEffects), implements(Speculatable), verify,
    require(
        because(has(collapsed_shape(src, reassociation)), "the groups must list each dimension once and in order"),
        result.shape() == collapsed_shape(src, reassociation)?,
    ),
    canonicalize(canonicalize::merge_reshapes, canonicalize::refine_collapse),
    format($src $reassociation attr-dict ":" type($src) "into" type($result)))]
pub struct CollapseShapeOp {
    /// The buffer.
    #[irdl(viewed)]
    src: Operand<Strided>,
    /// For each dimension of the result, the dimensions of `src` that it joins.
    reassociation: Prop<Vec<Vec<i64>>>,
    /// The view.
    #[irdl(printed = "collapse_shape")]
    result: Res<Strided>,
}

impl CollapseShapeOp {
    /// The type of the view, unless a group is known not to be contiguous.
    ///
    /// With `strict`, each group must be known to be contiguous.
    pub fn infer_type(
        cx: &Context,
        source: MemRefType,
        groups: &[List<i64>],
        strict: bool,
    ) -> Option<MemRefType> {
        let shape = reassociation::collapse(source.shape(cx), groups)?;
        if has_identity_or_unit_layout(cx, source) {
            return Some(source.with_layout(cx, None).with_shape(cx, &shape));
        }
        let (strides, offset) = source.strides_and_offset(cx)?;
        let stride = |group: &List<i64>| {
            joined_stride(members(source.shape(cx), group), members(&strides, group), strict)
        };
        Some(strided_like(
            cx,
            source,
            &shape,
            &groups.iter().map(stride).collect::<Option<List<_>>>()?,
            offset,
        ))
    }

    fn verify(self, ir: &Ir) -> Verified {
        let source = self.src_type(ir);
        let result = self.result_type(ir);
        let groups = self.reassociation(ir);
        verify_rank_0(source.shape(ir), &groups)?;
        match Self::infer_type(ir, source, &groups, false) {
            Some(expected) if expected == result => Ok(()),
            Some(expected) => Err(wrong_result(ir, expected, result)),
            None => bail!("cannot join dimensions of {} that are not contiguous", source.display(ir)),
        }
    }
}

fn verify_rank_0(expanded: &[i64], groups: &[List<i64>]) -> Verified {
    ensure!(!groups.is_empty() || !expanded.contains(&DYNAMIC), "needs static sizes of 1 to reshape rank 0");
    Ok(())
}

/// The stride of one joined group. The stride of a dimension of size 1 means nothing, so it is passed over.
fn joined_stride(sizes: &[i64], strides: &[i64], strict: bool) -> Option<i64> {
    let innermost = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    // A dynamic size may turn out to be 1.
    let joined = if sizes[innermost] == DYNAMIC && innermost > 0 { DYNAMIC } else { strides[innermost] };
    let mut needed = joined;
    for outer in (0..sizes.len() - 1).rev() {
        needed = shape::multiply(needed, sizes[outer + 1]);
        let is_known = needed != DYNAMIC && strides[outer] != DYNAMIC;
        let may_have_gap = if is_known { needed != strides[outer] } else { strict };
        if may_have_gap && sizes[outer] != 1 {
            return None;
        }
    }
    Some(joined)
}
