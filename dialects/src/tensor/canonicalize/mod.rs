//! The rewrites of `--canonicalize`.
//!
//! Most move what is known statically into types: an op is rebuilt with a more static result, a cast gives its
//! users the old type, and they absorb the cast in turn.

mod casts;
mod creation;
mod dims;
pub(super) mod pads;
mod reshapes;
mod slices;

pub(super) use casts::*;
pub(super) use creation::*;
pub(super) use dims::*;
use irdl_ir::prelude::*;
pub(super) use pads::*;
pub(super) use reshapes::*;
pub(super) use slices::*;

use super::CastOp;

/// Replaces an op's one result with `tensor`, under the old type.
fn replace_by_cast(rewriter: &mut Rewriter<'_>, op: Op, tensor: Value) -> Matched {
    let ty = op.result_types(rewriter).next()?;
    let cast = CastOp::if_needed(rewriter, tensor, ty);
    rewriter.replace_op(op, &[cast]);
    Some(())
}

fn ranked_type(ir: &Ir, tensor: Value) -> Option<RankedTensorType> {
    tensor.ty(ir).cast(ir)
}

/// The source of the cast that defines `tensor`, if its type says all that the cast's does.
fn more_static(ir: &Ir, tensor: Value) -> Option<Value> {
    let source = CastOp::most_static(ir, tensor);
    (source != tensor).then_some(source)
}
