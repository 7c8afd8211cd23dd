//! The rewrites that give vector ops what is statically known about their bases and positions.

use irdl_ir::prelude::*;

use super::memory::verify_contiguous;
use super::shape::dims;
use super::{
    ExtractOp, InsertOp, LoadOp, MaskOp, PartialLoadOp, PartialStoreOp, StoreOp, TransferReadOp,
    TransferWriteOp,
};
use crate::mixed::Mixed;
use crate::{memref, shape, tensor};

/// Gives each op a rewrite that moves the constants among its dynamic indices into its static position.
macro_rules! make_position_static {
    ($($op:ty: $vector_type:ident),*) => {$(
        impl $op {
            pub(super) fn make_position_static(self, rewriter: &mut Rewriter<'_>) -> Matched {
                let position = with_constants(rewriter, self.$vector_type(rewriter), &self.position(rewriter))?;
                let (statics, values) = Mixed::split(&position);
                self.set_static_position(rewriter, statics);
                self.set_dynamic_position(rewriter, &values);
                Some(())
            }
        }
    )*};
}

make_position_static!(ExtractOp: source_type, InsertOp: dest_type);

/// The position with each constant index written out, if it has one. One that is out of bounds stays an
/// operand, since the op would not verify with it.
fn with_constants(ir: &Ir, vector: VectorType, position: &[Mixed]) -> Option<List<Mixed>> {
    let written_out = position.iter().zip(vector.shape(ir)).map(|(&index, &size)| {
        index.constant(ir).filter(|number| (0..size).contains(number)).map_or(index, Mixed::Static)
    });
    Some(written_out.collect::<List<_>>()).filter(|written_out| **written_out != *position)
}

/// The ranked memref that `base` is a cast of.
fn uncast_memref(ir: &Ir, base: Value) -> Option<Value> {
    Some(base.defined_by::<memref::CastOp>(ir)?.source(ir))
        .filter(|source| source.ty(ir).is::<MemRefType>(ir))
}

/// The tensor that `base` is a cast of, if the cast only forgets sizes.
fn uncast_tensor(ir: &Ir, base: Value) -> Option<Value> {
    let source = base.defined_by::<tensor::CastOp>(ir)?.source(ir);
    let (from, to) = (source.ty(ir).cast::<RankedTensorType>(ir)?, base.ty(ir).cast::<RankedTensorType>(ir)?);
    (from.encoding(ir) == to.encoding(ir) && shape::is_implied_by(to.shape(ir), from.shape(ir)))
        .then_some(source)
}

fn absorb_memref_cast(rewriter: &mut Rewriter<'_>, base: Use) -> Matched {
    rewriter.set_operand(base, uncast_memref(rewriter, base.value(rewriter))?);
    Some(())
}

/// As [`absorb_memref_cast`], unless it is the cast that shows the rows of `vector` to be contiguous.
fn absorb_contiguous_cast(rewriter: &mut Rewriter<'_>, base: Use, vector: VectorType) -> Matched {
    let source = uncast_memref(rewriter, base.value(rewriter))?;
    verify_contiguous(rewriter, source.ty(rewriter).cast(rewriter)?, vector).ok()?;
    rewriter.set_operand(base, source);
    Some(())
}

impl LoadOp {
    pub(super) fn absorb_cast(self, rewriter: &mut Rewriter<'_>) -> Matched {
        absorb_contiguous_cast(rewriter, self.base_use(rewriter), self.result_type(rewriter))
    }
}

impl StoreOp {
    pub(super) fn absorb_cast(self, rewriter: &mut Rewriter<'_>) -> Matched {
        absorb_contiguous_cast(rewriter, self.base_use(rewriter), self.value_to_store_type(rewriter))
    }
}

impl PartialLoadOp {
    pub(super) fn absorb_cast(self, rewriter: &mut Rewriter<'_>) -> Matched {
        absorb_memref_cast(rewriter, self.base_use(rewriter))
    }
}

impl PartialStoreOp {
    pub(super) fn absorb_cast(self, rewriter: &mut Rewriter<'_>) -> Matched {
        absorb_memref_cast(rewriter, self.base_use(rewriter))
    }
}

impl TransferReadOp {
    pub(super) fn absorb_cast(self, rewriter: &mut Rewriter<'_>) -> Matched {
        let base = self.base(rewriter);
        self.set_base(rewriter, uncast_memref(rewriter, base).or_else(|| uncast_tensor(rewriter, base))?);
        Some(())
    }
}

impl TransferWriteOp {
    pub(super) fn absorb_cast(self, rewriter: &mut Rewriter<'_>) -> Matched {
        let Some(result) = self.result(rewriter) else {
            return absorb_memref_cast(rewriter, self.base_use(rewriter));
        };
        // The region of a mask has no room for the cast of the result.
        let is_masked = self.parent(rewriter).is_some_and(|parent| parent.is::<MaskOp>(rewriter));
        let source = uncast_tensor(rewriter, self.base(rewriter)).filter(|_| !is_masked)?;
        let old_type = result.ty(rewriter);
        self.set_base(rewriter, source);
        rewriter.set_type(result, source.ty(rewriter));
        rewriter.position_after(self);
        let cast = tensor::CastOp::builder(result).build_as(rewriter, old_type);
        rewriter.replace_uses_if(result, cast.dest(rewriter), |_, operand| operand.op() != *cast);
        Some(())
    }
}

/// Gives each transfer a rewrite that sets `in_bounds` wherever static sizes and constant indices prove it.
macro_rules! infer_in_bounds {
    ($($op:ty: $vector_type:ident),*) => {$(
        impl $op {
            pub(super) fn infer_in_bounds(self, rewriter: &mut Rewriter<'_>) -> Matched {
                let ir: &Ir = rewriter;
                let (vector, map) = (self.$vector_type(ir), self.permutation_map(ir));
                let proven = proven_in_bounds(ir, self.base(ir), &self.indices(ir), vector, map, &self.in_bounds(ir))?;
                self.set_in_bounds(rewriter, proven);
                Some(())
            }
        }
    )*};
}

infer_in_bounds!(TransferReadOp: vector_type, TransferWriteOp: value_to_store_type);

/// A transfer's `in_bounds`, if more can be proven than is `promised`.
fn proven_in_bounds(
    ir: &Ir,
    base: Value,
    indices: &[Value],
    vector: VectorType,
    map: AffineMap,
    promised: &[bool],
) -> Option<List<bool>> {
    let along =
        map.results(ir).iter().zip(dims(ir, vector)).zip(promised).map(|((result, dim), &is_promised)| {
            let position = result.as_dim(ir)?;
            let room = || {
                let start = indices.get(position)?.constant_integer(ir).filter(|&start| start >= 0)?;
                Some(shape::static_size(ir, base, position)? - start)
            };
            Some(is_promised || (!dim.is_scalable && room().is_some_and(|room| dim.size <= room)))
        });
    let along: List<Option<bool>> = along.collect();
    // A broadcast dimension repeats the others' elements, so it is in bounds once they all are.
    let is_all_inside = !along.contains(&Some(false));
    let proven =
        along.iter().zip(promised).map(|(fits, &is_promised)| fits.unwrap_or(is_promised || is_all_inside));
    Some(proven.collect::<List<_>>()).filter(|proven| **proven != *promised)
}
