//! Proofs from types and constants that an index, a size or a slice is in bounds, for tensors and memrefs alike.

use irdl_ir::prelude::*;

use crate::mixed::Mixed;
use crate::slice::Slice;

/// The risk of asking `shaped` for the size of dimension `index`.
pub(crate) fn risk_of_dim(ir: &Ir, shaped: Value, index: Value) -> Risk {
    let rank = shaped.ty(ir).cast::<ShapedType>(ir).and_then(|ty| ty.rank(ir)).unwrap_or(0);
    Risk::fails_unless(is_below(ir, index.into(), rank as i64))
}

/// Whether `index` is a constant from 0 up to, but not including, a static `size`.
pub(crate) fn is_below(ir: &Ir, index: Mixed, size: i64) -> bool {
    size != DYNAMIC && index.constant(ir).is_some_and(|index| (0..size).contains(&index))
}

/// The risk of taking `slice` of something of the shape `whole`.
pub(crate) fn risk_of_slice(ir: &Ir, slice: &Slice, whole: &[i64]) -> Risk {
    let is_inside = |dimension: usize| {
        let offset = slice.offsets[dimension];
        let steps = slice.sizes[dimension].constant(ir).filter(|&size| size > 0)? - 1;
        let last =
            steps.checked_mul(slice.strides[dimension].constant(ir)?)?.checked_add(offset.constant(ir)?)?;
        Some(is_below(ir, offset, whole[dimension]) && is_below(ir, last.into(), whole[dimension]))
    };
    Risk::fails_unless((0..whole.len()).all(|dimension| is_inside(dimension) == Some(true)))
}

/// The risk of an op whose verifier has compared the shapes of its operands and results, as far as they are static.
pub(crate) fn risk_of_shapes(ir: &Ir, op: Op) -> Risk {
    let mut shaped =
        op.operand_types(ir).chain(op.result_types(ir)).filter_map(|ty| ty.cast::<ShapedType>(ir));
    Risk::fails_unless(shaped.all(|ty| ty.has_static_shape(ir)))
}
