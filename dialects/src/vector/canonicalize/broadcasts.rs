//! The folds and patterns of `vector.broadcast`, and what other ops ask of one.

use irdl_ir::prelude::*;

use super::{constants, dims_of};
use crate::vector::shape::Dim;
use crate::vector::{BroadcastOp, ShapeCastOp};

/// Whether a broadcast may go from `from` to `to`.
pub(super) fn can_broadcast(from: &[Dim], to: &[Dim]) -> bool {
    let mut pairs = from.iter().rev().zip(to.iter().rev());
    from.len() <= to.len() && pairs.all(|(&from, &to)| from == to || from == Dim::fixed(1))
}

/// What `vector` repeats, if it comes from a broadcast, or from a shape cast that only adds leading dimensions of 1.
pub(super) fn repeated_source(ir: &Ir, vector: Value) -> Option<Value> {
    if let Some(broadcast) = vector.defined_by::<BroadcastOp>(ir) {
        return Some(broadcast.source(ir));
    }
    let source = vector.defined_by::<ShapeCastOp>(ir)?.source(ir);
    dims_of(ir, vector).ends_with(&dims_of(ir, source)).then_some(source)
}

/// A broadcast to the same type is its source, and one of a single number is a constant.
pub fn fold_broadcast(op: BroadcastOp, ir: &Ir) -> Option<Folded> {
    let source = op.source(ir);
    let ty = op.vector(ir).ty(ir);
    if source.ty(ir) == ty {
        return Some(source.into());
    }
    constants::uniform(ir, source, ty)
}

/// Skips an earlier broadcast, or a shape cast that only adds or drops leading dimensions of 1. Each of them lines
/// up the last dimensions, as this op does.
pub fn skip_inner_broadcast(op: BroadcastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let middle = op.source(rewriter);
    let source = match middle.defined_by::<BroadcastOp>(rewriter) {
        Some(inner) => inner.source(rewriter),
        None => {
            let source = middle.defined_by::<ShapeCastOp>(rewriter)?.source(rewriter);
            let before = dims_of(rewriter, source);
            let after = dims_of(rewriter, middle);
            if !before.ends_with(&after) && !after.ends_with(&before) {
                return None;
            }
            source
        }
    };
    if !can_broadcast(&dims_of(rewriter, source), &dims_of(rewriter, op.vector(rewriter))) {
        return None;
    }
    op.set_source(rewriter, source);
    Some(())
}
