//! The rewrites of `--canonicalize`.
//!
//! Most move what is known statically into types: an op is rebuilt with a more static result, a cast gives its
//! users the old type, and they absorb the cast in turn.

mod allocation;
mod casts;
mod reshapes;
mod views;

pub(super) use allocation::*;
pub use casts::absorb_casts;
pub(super) use casts::*;
use irdl_ir::prelude::*;
pub(super) use reshapes::*;
pub(super) use views::*;

use super::CastOp;

/// Replaces an op's one result with `memref`, under the old type.
fn replace_by_cast(rewriter: &mut Rewriter<'_>, op: Op, memref: Value) -> Matched {
    let ty = op.result_types(rewriter).next()?;
    let cast = CastOp::if_needed(rewriter, memref, ty);
    rewriter.replace_op(op, &[cast]);
    Some(())
}

fn ranked_type(ir: &Ir, memref: Value) -> Option<MemRefType> {
    memref.ty(ir).cast(ir)
}

/// `from`, if a cast can turn it into `to`.
fn castable(cx: &Context, from: MemRefType, to: MemRefType) -> Option<MemRefType> {
    BaseMemRefType::from(from).can_cast_to(cx, to).then_some(from)
}
