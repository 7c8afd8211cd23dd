//! The range of a dimension's size, for tensors and memrefs alike.

use irdl_ir::prelude::*;

use crate::arith::evaluate::INDEX_WIDTH;

/// The sizes of those dimensions of `shaped` that `index` may name.
fn size_range(ir: &Ir, shaped: Value, index: IntegerRange) -> Option<IntegerRange> {
    let any_size = IntegerRange::wrapping(INDEX_WIDTH, 0, i64::MAX.into());
    let Some(shape) = shaped.ty(ir).cast::<ShapedType>(ir)?.shape(ir) else { return Some(any_size) };
    let (first, last) = index.signed();
    let named = (0..).zip(shape).filter(|(dimension, _)| (first..=last).contains(dimension));
    let range =
        |size: i64| if size == DYNAMIC { any_size } else { IntegerRange::exactly(INDEX_WIDTH, size.into()) };
    named.map(|(_, &size)| range(size)).reduce(IntegerRange::union)
}

impl InferRanges for crate::memref::DimOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let range = size_range(ir, self.source(ir), ranges.of(self.index(ir))?)?;
        ranges.set(self.result(ir), range);
        Some(())
    }
}

#[cfg(feature = "tensor")]
impl InferRanges for crate::tensor::DimOp {
    fn infer_ranges(self, ir: &Ir, ranges: &mut KnownRanges<'_>) -> Option<()> {
        let range = size_range(ir, self.source(ir), ranges.of(self.index(ir))?)?;
        ranges.set(self.result(ir), range);
        Some(())
    }
}
