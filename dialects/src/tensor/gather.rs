//! The ops that read or replace slices at a list of coordinates.

use irdl_ir::prelude::*;

use crate::shape;
use crate::slice::without_dropped;

/// Collects the slices of a tensor at the given coordinates.
#[irdl_op(name = "tensor.gather", traits(NoEffects), verify,
    require(count(gather_dims) >= 1, increasing(gather_dims), dimensions(gather_dims, source.rank())), fold, format(
    $source "[" $indices "]" "gather_dims" "(" $gather_dims ")" ("unique" $unique^)?
    attr-dict ":" functional-type(operands, results)))]
pub struct GatherOp<Element: AnyType> {
    /// The tensor to read.
    source: Operand<RankedTensorOf<Element>>,
    /// The coordinates, each along the last dimension.
    indices: Operand<RankedTensorOf<SignlessIntegerOrIndex>>,
    /// The dimensions of `source` that a coordinate indexes. A slice has all of the others.
    gather_dims: Prop<DenseArray<i64>>,
    /// Promises that no coordinate comes twice.
    unique: Flag,
    /// The slices.
    #[irdl(printed = "gather")]
    result: Res<RankedTensorOf<Element>>,
}

impl GatherOp {
    fn verify(self, ir: &Ir) -> Verified {
        verify_slices(
            ir,
            self.source_type(ir),
            self.indices_type(ir),
            &self.gather_dims(ir),
            self.result_type(ir),
        )
    }
}

/// Gives a tensor with the slices at the given coordinates replaced.
#[irdl_op(name = "tensor.scatter", traits(NoEffects), verify,
    require(
        count(scatter_dims) >= 1,
        increasing(scatter_dims),
        dimensions(scatter_dims, dest.rank()),
        because(has(unique), "the order of its writes is undefined"),
    ),
    format(
    $source "into" $dest "[" $indices "]" "scatter_dims" "(" $scatter_dims ")" ("unique" $unique^)?
    attr-dict ":" functional-type(operands, results)))]
pub struct ScatterOp<Element: AnyType> {
    /// The new slices.
    source: Operand<RankedTensorOf<Element>>,
    /// The tensor that has the other elements.
    dest: Operand<RankedTensorOf<Element>>,
    /// The coordinates, each along the last dimension.
    indices: Operand<RankedTensorOf<SignlessIntegerOrIndex>>,
    /// The dimensions of `dest` that a coordinate indexes. A slice has all of the others.
    scatter_dims: Prop<DenseArray<i64>>,
    /// Promises that no coordinate comes twice. Every op must say so.
    unique: Flag,
    /// The updated tensor.
    #[irdl(printed = "scatter")]
    result: Res<AnyRankedTensor>,
}

impl ScatterOp {
    fn verify(self, ir: &Ir) -> Verified {
        verify_slices(
            ir,
            self.dest_type(ir),
            self.indices_type(ir),
            &self.scatter_dims(ir),
            self.source_type(ir),
        )
    }
}

fn verify_slices(
    cx: &Context,
    whole: RankedTensorType,
    indices: RankedTensorType,
    dims: &[i64],
    slices: RankedTensorType,
) -> Verified {
    let dimensions = 0..whole.rank(cx) as i64;
    let Some(batch) = indices.shape(cx).strip_suffix(&[dims.len() as i64]) else {
        bail!("needs indices whose last size is {}, but has {}", dims.len(), indices.display(cx));
    };
    let indexed: List<bool> = dimensions.map(|dim| dims.binary_search(&dim).is_ok()).collect();
    let sizes = whole.shape(cx).iter().zip(&indexed).map(|(&size, &indexed)| if indexed { 1 } else { size });
    let full: List<i64> = batch.iter().copied().chain(sizes).collect();
    let reduced = [batch, &without_dropped(whole.shape(cx), &indexed)].concat();
    ensure!(
        *slices.shape(cx) == *full || slices.shape(cx) == reduced,
        "needs slices of shape {} or {}, but has {}",
        shape::display(cx, &full),
        shape::display(cx, &reduced),
        slices.display(cx)
    );
    Ok(())
}
