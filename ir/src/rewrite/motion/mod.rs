//! Moves ops that touch no memory to where they run less often: out of loops, and into conditionals.

mod hoist;
mod sink;

use crate::context::{BaseMemRefType, TensorType};
use crate::definition::traits::{AffineScope, AltersNestedOps, IsolatedFromAbove, SymbolTable};
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::{Ir, Op, Value};
use crate::verify::moved::is_valid_in_place;

/// Whether ops inside `op` mean something else outside it, or cannot see the same values.
fn is_border(op: Op, ir: &Ir) -> bool {
    op.has_trait::<IsolatedFromAbove>(ir)
        || op.has_trait::<AltersNestedOps>(ir)
        || op.has_trait::<SymbolTable>(ir)
        || op.has_trait::<AffineScope>(ir)
}

fn is_tensor(value: Value, ir: &Ir) -> bool {
    value.ty(ir).is::<TensorType>(ir)
}

/// Whether `op` hands out the memory of a tensor, as `bufferization.to_buffer` does. A store may then change that
/// tensor, so it matters when and how often the tensor is computed and read.
fn exposes_tensor(op: Op, ir: &Ir) -> bool {
    op.result_types(ir).any(|ty| ty.is::<BaseMemRefType>(ir))
        && op.operands(ir).any(|operand| is_tensor(operand, ir))
        && op.regions(ir).is_empty()
}

/// Moves `op`, unless its verifier or `is_acceptable` objects to the new place. Returns whether it has moved.
fn try_move(
    op: Op,
    to: InsertionPoint,
    rewriter: &mut Rewriter<'_>,
    is_acceptable: impl FnOnce(&Ir) -> bool,
) -> bool {
    let from = InsertionPoint::after(rewriter, op);
    rewriter.move_op(op, to);
    if is_valid_in_place(op, rewriter) && is_acceptable(rewriter) {
        return true;
    }
    rewriter.move_op(op, from);
    false
}
