//! The op that puts a border around a tensor.

use irdl_ir::prelude::*;

use super::canonicalize;
use super::creation::{YieldOp, verify_element_region};
use crate::mixed::{Mixed, MixedList, verify_mixed};
use crate::shape;

/// Gives a tensor with more elements before and after it in each dimension.
#[irdl_op(name = "tensor.pad", traits(RecursiveEffects), implements(Speculatable), verify, verify_regions,
    canonicalize(canonicalize::skip_empty_padding, canonicalize::refine_pad, canonicalize::pad_to_cast_type,
        canonicalize::merge_padded_slices, canonicalize::merge_pads),
    format($source ("nofold" $nofold^)? "low" "" custom<MixedList>($low, $static_low) "high" ""
        custom<MixedList>($high, $static_high) $region attr-dict ":" type($source) "to" type($result)))]
pub struct PadOp<Element: AnyType> {
    /// The tensor.
    source: Operand<RankedTensorOf<Element>>,
    /// The dynamic entries of `static_low`.
    low: Vec<Operand<Index>>,
    /// The dynamic entries of `static_high`.
    high: Vec<Operand<Index>>,
    /// How many elements come before it.
    static_low: Prop<DenseArray<i64>>,
    /// How many elements come after it.
    static_high: Prop<DenseArray<i64>>,
    /// Keeps the op, and so its copy, even if it adds nothing.
    nofold: Flag,
    /// The padded tensor.
    #[irdl(printed = "padded")]
    result: Res<RankedTensorOf<Element>>,
    /// Takes the indices of a new element, and yields it.
    region: Region<SingleBlock, EndsWith<YieldOp>>,
}

impl PadOp {
    /// How many elements come before the source in each dimension.
    pub fn low_padding(self, ir: &Ir) -> List<Mixed> {
        Mixed::join(&self.static_low(ir), &self.low(ir))
    }

    /// How many elements come after the source in each dimension.
    pub fn high_padding(self, ir: &Ir) -> List<Mixed> {
        Mixed::join(&self.static_high(ir), &self.high(ir))
    }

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

    fn verify(self, ir: &Ir) -> Verified {
        let source = self.source_type(ir);
        let result = self.result_type(ir);
        let low = self.static_low(ir);
        let high = self.static_high(ir);
        let rank = source.rank(ir);
        for (noun, statics, operands) in
            [("low", &low, self.low_uses(ir)), ("high", &high, self.high_uses(ir))]
        {
            ensure!(statics.len() == rank, "needs {rank} {noun} paddings, but has {}", statics.len());
            verify_mixed(noun, statics, operands.len())?;
        }
        let padded = Self::padded_shape(source.shape(ir), &low, &high);
        ensure!(
            shape::is_implied_by(&padded, result.shape(ir)),
            "gives the shape {}, which is not that of {}",
            shape::display(ir, &padded),
            result.display(ir)
        );
        Ok(())
    }

    fn verify_regions(self, ir: &Ir) -> Verified {
        verify_element_region(ir, self.region(ir), self.result_type(ir))
    }
}
