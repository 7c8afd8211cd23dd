//! The rewrites that give vector ops what is statically known about their bases and positions.

use irdl_ir::prelude::*;

use super::is_masked;
use crate::mixed::Mixed;
use crate::vector::shape::dims;
use crate::vector::{ExtractOp, InsertOp, TransferReadOp, TransferWriteOp};
use crate::{memref, shape, tensor};

/// Gives each op a rewrite that moves the constants among its dynamic indices into its static position.
macro_rules! make_position_static {
    ($($op:ty: $vector_type:ident),*) => {$(
        impl $op {
            pub(in crate::vector) fn make_position_static(self, rewriter: &mut Rewriter<'_>) -> Matched {
                let vector = self.$vector_type(rewriter);
                let position = self.position(rewriter);
                let position = with_constants(rewriter, vector, &position)?;
                self.set_position(rewriter, &position);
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
    let written_out: List<Mixed> = written_out.collect();
    (*written_out != *position).then_some(written_out)
}

/// Skips a cast of a load's or store's base, unless it adds a fact, such as the stride of 1 they need.
pub(in crate::vector) fn absorb_forgetful_cast(op: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Matched {
    let (base, source) = op.into().operand_uses(rewriter).find_map(|operand| {
        let value = operand.value(rewriter);
        let source = memref::CastOp::most_static(rewriter, value);
        (source != value).then_some((operand, source))
    })?;
    rewriter.set_operand(base, source);
    Some(())
}

/// The tensor that `base` is a cast of, if the cast only forgets sizes.
fn uncast_tensor(ir: &Ir, base: Value) -> Option<Value> {
    let source = tensor::CastOp::most_static(ir, base);
    (source != base).then_some(source)
}

impl TransferReadOp {
    /// Reads the source of a cast, which has the same elements.
    pub(in crate::vector) fn absorb_tensor_cast(self, rewriter: &mut Rewriter<'_>) -> Matched {
        self.set_base(rewriter, uncast_tensor(rewriter, self.base(rewriter))?);
        Some(())
    }
}

impl TransferWriteOp {
    /// Writes to the source of a cast, and casts the result instead.
    pub(in crate::vector) fn absorb_tensor_cast(self, rewriter: &mut Rewriter<'_>) -> Matched {
        let result = self.result(rewriter)?;
        // The region of a mask has no room for the cast of the result.
        if is_masked(rewriter, *self) {
            return None;
        }
        let source = uncast_tensor(rewriter, self.base(rewriter))?;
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
            pub(in crate::vector) fn infer_in_bounds(self, rewriter: &mut Rewriter<'_>) -> Matched {
                let ir: &Ir = rewriter;
                let vector = self.$vector_type(ir);
                let map = self.permutation_map(ir);
                let indices = self.indices(ir);
                let promised = self.in_bounds(ir);
                let proven = proven_in_bounds(ir, self.base(ir), &indices, vector, map, &promised)?;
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
    // Whether each dimension of the vector stays inside the base, or `None` if it is broadcast.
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
    let proven: List<bool> = proven.collect();
    (*proven != *promised).then_some(proven)
}
