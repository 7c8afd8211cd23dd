//! The ops that give the same elements another shape.

use irdl_ir::prelude::*;

use super::canonicalize;
use crate::reassociation::{self, TypeAsOutputShape, collapsed_shape};
use crate::sizes::ResultSizes;

/// Gives the elements a shape that is read from another tensor.
#[irdl_op(name = "tensor.reshape", traits(NoEffects),
    require(result.element_count()? == source.element_count()?, shape.element_count() == result.rank()?), fold, implements(ResultSizes),
    canonicalize(canonicalize::skip_inner_reshape),
    format($source "(" $shape ")" attr-dict ":" functional-type(operands, results)))]
pub struct ReshapeOp<Element: AnyType> {
    /// The elements.
    source: Operand<TensorOf<Element>>,
    /// The new sizes.
    shape: Operand<And<RankedTensorOf<SignlessIntegerOrIndex>, Rank<1>>>,
    /// The reshaped tensor.
    #[irdl(printed = "reshape")]
    result: Res<TensorOf<Element>>,
}

/// Splits each dimension into a group of dimensions.
#[irdl_op(name = "tensor.expand_shape", traits(NoEffects), implements(Speculatable),
    require(
        compatible(mixed_output_shape, result.shape()),
        because(has(collapsed_shape(result, reassociation)), "the groups must list each dimension once and in order"),
        src.shape() == collapsed_shape(result, reassociation)?,
    ),
    fold,
    canonicalize(canonicalize::merge_reshapes, canonicalize::reshape_in_producer,
        canonicalize::refine_expansion),
    format($src $reassociation "output_shape" " " "[" $mixed_output_shape "]" attr-dict
        ":" type($src) "into" type($result)),
    also_parse($src $reassociation $output_shape attr-dict ":" type($src) "into"
        custom<TypeAsOutputShape>(type($result), $static_output_shape)))]
pub struct ExpandShapeOp<Element: AnyType> {
    /// The elements.
    src: Operand<RankedTensorOf<Element>>,
    /// For each dimension of `src`, the dimensions of the result that it becomes.
    reassociation: Prop<Vec<Vec<i64>>>,
    /// The sizes of the result.
    #[irdl(values = output_shape, numbers = static_output_shape)]
    mixed_output_shape: Vec<Mixed>,
    /// The expanded tensor.
    #[irdl(printed = "expanded")]
    result: Res<RankedTensorOf<Element>>,
}

impl ExpandShapeOp {
    /// The size of each dimension of the result. It is static if the type states it, even if an operand gives it too.
    pub fn output_sizes(self, ir: &Ir) -> List<Mixed> {
        let mut sizes = self.mixed_output_shape(ir);
        for (size, &stated) in sizes.iter_mut().zip(self.result_type(ir).shape(ir)) {
            if stated != DYNAMIC {
                *size = Mixed::Static(stated);
            }
        }
        sizes
    }
}

/// Joins each group of neighbouring dimensions into one.
#[irdl_op(name = "tensor.collapse_shape", traits(Pure),
    require(
        because(has(collapsed_shape(src, reassociation)), "the groups must list each dimension once and in order"),
        result.shape() == collapsed_shape(src, reassociation)?,
    ),
    fold,
    canonicalize(canonicalize::merge_reshapes, canonicalize::reshape_in_producer,
        canonicalize::refine_collapse),
    format($src $reassociation attr-dict ":" type($src) "into" type($result)))]
pub struct CollapseShapeOp<Element: AnyType> {
    /// The elements.
    src: Operand<RankedTensorOf<Element>>,
    /// For each dimension of the result, the dimensions of `src` that it joins.
    reassociation: Prop<Vec<Vec<i64>>>,
    /// The collapsed tensor.
    #[irdl(printed = "collapsed")]
    result: Res<RankedTensorOf<Element>>,
}

impl CollapseShapeOp {
    /// The type that joining the groups of `source` gives, if they list its dimensions in order.
    pub fn infer_type(
        cx: &Context,
        source: RankedTensorType,
        groups: &[List<i64>],
    ) -> Option<RankedTensorType> {
        Some(RankedTensorType::new(
            cx,
            &reassociation::collapse(source.shape(cx), groups)?,
            source.element_type(cx),
        ))
    }
}
