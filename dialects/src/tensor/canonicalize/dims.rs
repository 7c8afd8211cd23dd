//! Moves a `dim` back to where the size of its tensor is decided.

use irdl_ir::prelude::*;

use crate::sizes;
use crate::tensor::{CastOp, DimOp};

/// How many later uses are looked at for each step that a `dim` has gone back.
const LOOK_AHEAD: usize = 8;

/// Asks the op that made the tensor for the size, or else measures a tensor of the same shape.
pub fn resolve_dim(op: DimOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rewriter);
    // A `dim` of a tensor without dimensions would not verify.
    if let Some(cast) = source.defined_by::<CastOp>(rewriter)
        && cast.source_type(rewriter).rank(rewriter) != Some(0)
    {
        op.set_source(rewriter, cast.source(rewriter));
        return Some(());
    }
    let earlier = std::iter::successors(destination_of(rewriter, source), |&it| destination_of(rewriter, it));
    // Only in a graph region can the chain lead back to its start.
    let earlier = earlier.take_while(|&tensor| tensor != source).take(irdl_ir::limits::REWRITES);
    let Some((first, steps)) = earlier.zip(1..).last() else {
        return sizes::resolve_dim(rewriter, *op, source, op.index(rewriter));
    };
    // If each tensor of a long chain is measured, each `dim` would walk all the way back. Taking the next ones along, in
    // proportion to the way, makes the walks that remain grow geometrically, so that their sum is linear.
    for later in dims_of_updates(rewriter, source, steps * LOOK_AHEAD) {
        later.set_source(rewriter, first);
    }
    op.set_source(rewriter, first);
    Some(())
}

/// The tensor of which `tensor` is an update.
fn destination_of(ir: &Ir, tensor: Value) -> Option<Value> {
    Some(tensor.tied_destination(ir)?.value(ir))
}

/// The `dim` ops among the first `count` uses of `tensor`, of its updates, of theirs and so on.
fn dims_of_updates(ir: &Ir, tensor: Value, mut count: usize) -> List<DimOp> {
    let mut dims = List::new();
    let mut pending = vec![tensor];
    while let Some(tensor) = pending.pop() {
        for operand in tensor.uses(ir).take(count) {
            count -= 1;
            dims.extend(operand.op().cast::<DimOp>(ir));
            pending.extend(
                operand.op().cast::<AnyDestinationStyle>(ir).and_then(|op| op.tied_result(ir, operand)),
            );
        }
    }
    dims
}
