//! Joining and reordering transposes and broadcasts of tensors.

use irdl_ir::prelude::*;

use crate::linalg::rearrange::listed_dimensions;
use crate::linalg::structured::shape_of;
use crate::linalg::{BroadcastOp, TransposeOp};
use crate::mixed::Mixed;
use crate::tensor::{DimOp, EmptyOp};

/// Two transposes are one, whose permutation picks from the first one's.
pub fn compose_transposes(op: TransposeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let inner = op.input(rewriter).defined_by::<TransposeOp>(rewriter)?;
    if !rewriter.can_delay_read(inner.input(rewriter), *inner, *op) {
        return None;
    }
    let first = inner.permutation(rewriter);
    let composed: List<i64> =
        op.permutation(rewriter).iter().map(|&dimension| first[dimension as usize]).collect();
    op.set_input(rewriter, inner.input(rewriter));
    op.set_permutation(rewriter, composed);
    Some(())
}

/// For each dimension of the result, which one of the input it is, if any.
fn origins(ir: &Ir, op: BroadcastOp) -> Option<List<Option<usize>>> {
    let are_added = listed_dimensions(shape_of(ir, op.init(ir).ty(ir)).len(), &op.dimensions(ir))?;
    let mut kept = 0..;
    Some(are_added.into_iter().map(|is_added| if is_added { None } else { kept.next() }).collect())
}

fn added_dimensions(origins: impl IntoIterator<Item = Option<usize>>) -> List<i64> {
    (0..).zip(origins).filter(|(_, origin)| origin.is_none()).map(|(dimension, _)| dimension).collect()
}

/// Two broadcasts are one, which adds each dimension that does not come from the first one's input.
pub fn compose_broadcasts(op: BroadcastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let inner = op.input(rewriter).defined_by::<BroadcastOp>(rewriter)?;
    if !rewriter.can_delay_read(inner.input(rewriter), *inner, *op) {
        return None;
    }
    let first = origins(rewriter, inner)?;
    let dimensions = added_dimensions(origins(rewriter, op)?.into_iter().map(|origin| first[origin?]));
    op.set_input(rewriter, inner.input(rewriter));
    op.set_dimensions(rewriter, dimensions);
    Some(())
}

/// Transposing before a broadcast moves fewer elements than after it.
pub fn transpose_before_broadcast(op: TransposeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    op.input(rewriter).single_use(rewriter)?;
    let broadcast = op.input(rewriter).defined_by::<BroadcastOp>(rewriter)?;
    let input = broadcast.input(rewriter);
    if !rewriter.can_delay_read(input, *broadcast, *op) {
        return None;
    }
    let first = origins(rewriter, broadcast)?;
    let input_type = input.ty(rewriter).cast::<RankedTensorType>(rewriter)?;
    let origins: List<_> =
        op.permutation(rewriter).iter().map(|&dimension| first[dimension as usize]).collect();

    let sizes: List<Mixed> =
        origins.iter().flatten().map(|&origin| DimOp::size(rewriter, input, origin)).collect();
    let (shape, dynamic_sizes) = Mixed::split(&sizes);
    let ty = RankedTensorType::new(rewriter, &shape, input_type.element_type(rewriter));
    let empty = EmptyOp::builder(&dynamic_sizes).build_as(rewriter, ty).result(rewriter);
    let permutation: List<i64> = origins.iter().flatten().map(|&origin| origin as i64).collect();
    let transposed = TransposeOp::create(rewriter, input, empty, &permutation).result(rewriter)[0];
    // The added dimensions are listed in the order that they had, as mlir-opt lists them.
    let order = op.permutation(rewriter);
    let mut added = added_dimensions(origins);
    added.sort_by_key(|&dimension| order[dimension as usize]);
    let replacement = BroadcastOp::create(rewriter, transposed, op.init(rewriter), &added);
    rewriter.replace_with(op, replacement);
    Some(())
}
