//! The op that puts a border around a tensor.

use irdl_ir::prelude::*;

use super::canonicalize;
use super::creation::YieldOp;
use crate::shape;

/// Gives a tensor with more elements before and after it in each dimension.
#[irdl_op(name = "tensor.pad", traits(RecursiveEffects), implements(Speculatable),
    require(
        count(low_padding) as low_paddings == source.rank(),
        count(high_padding) as high_paddings == source.rank(),
        count(indices) as region_arguments == result.rank(),
        implied_by(padded_shape(source, static_low, static_high), result.shape()),
    ),
    canonicalize(canonicalize::skip_empty_padding, canonicalize::refine_pad, canonicalize::pad_to_cast_type,
        canonicalize::merge_padded_slices, canonicalize::merge_pads),
    format($source ("nofold" $nofold^)? "low" "[" $low_padding "]" "high" "[" $high_padding "]"
        $region attr-dict ":" type($source) "to" type($result)))]
pub struct PadOp<Element: AnyType> {
    /// The tensor.
    source: Operand<RankedTensorOf<Element>>,
    /// How many elements come before it in each dimension.
    #[irdl(values = low, numbers = static_low)]
    low_padding: Vec<Mixed>,
    /// How many elements come after it in each dimension.
    #[irdl(values = high, numbers = static_high)]
    high_padding: Vec<Mixed>,
    /// Keeps the op, and so its copy, even if it adds nothing.
    nofold: Flag,
    /// The padded tensor.
    #[irdl(printed = "padded")]
    result: Res<RankedTensorOf<Element>>,
    /// Computes one new element.
    #[irdl(yields = result.element_type())]
    region: Region<SingleBlock, EndsWith<YieldOp>>,
    /// Where that element is.
    indices: Vec<Arg<Index>>,
}

impl PadOp {
    /// The value of all new elements, if it is a constant or comes from outside the op, and if the body need not run
    /// for its effects.
    pub fn uniform_padding(self, ir: &Ir) -> Option<Value> {
        let region = self.region(ir);
        let value = YieldOp::yielded_by(ir, region)?;
        let is_uniform = value.region(ir) != Some(region) || value.constant(ir).is_some();
        (is_uniform && self.is_dead_if_unused(ir)).then_some(value)
    }

    /// The shape of the result, as far as static numbers tell.
    pub(super) fn padded_shape(source: &[i64], low: &[i64], high: &[i64]) -> List<i64> {
        source
            .iter()
            .zip(low)
            .zip(high)
            .map(|((&size, &low), &high)| shape::add(shape::add(size, low), high))
            .collect()
    }
}

fn padded_shape(cx: &Context, source: RankedTensorType, low: List<i64>, high: List<i64>) -> List<i64> {
    PadOp::padded_shape(source.shape(cx), &low, &high)
}
