//! Gives each op a destination of its own, where sharing one would only tie their buffers together.
//!
//! ```mlir
//! %zeros = linalg.fill ...
//! %a = linalg.matmul ... outs(%zeros)     // needs a copy, since %zeros is used again
//! %b = linalg.matmul ... outs(%zeros)
//! ```
//!
//! With a fill before each product there is no copy. No value changes: an op that overwrites its destination gives
//! the same result with any other, and a fill or a broadcast gives the same result whenever it is made.

use foldhash::HashSet;
use irdl_dialects::bufferization::MaterializeInDestinationOp;
use irdl_dialects::func::ReturnOp;
use irdl_dialects::linalg::{AnyStructured, FillOp};
use irdl_dialects::scf::ForOp;
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::{EmptyOp, ExtractSliceOp, InsertSliceOp, PadOp, SplatOp};
use irdl_ir::prelude::*;

use super::structured::{Move, empty_like, is_destination, is_empty, is_fillable, is_overwritten};
use super::views::{is_read_only, viewed};
use super::{is_tensor, ops_in, plain_type};
use crate::bufferize::Exposure;

/// Replaces each destination that is not read with a new `tensor.empty`, unless it says where the result
/// must go: in a writable argument, a loop's buffer, a memref, or a slice that is put back.
pub(super) fn release_unread(rw: &mut Rewriter<'_>, blocks: &[Block], exposure: &Exposure) {
    let mut temporaries = HashSet::default();
    let updated = updated_in_part(rw, blocks);
    for op in ops_in::<Op>(rw, blocks) {
        if exposure.has_result_of(rw, op) {
            continue;
        }
        // Nobody can tell in which temporary a tensor is, and insisting on one could make bufferization fail.
        if let Some(materialize) = op.cast::<MaterializeInDestinationOp>(rw)
            && temporaries.contains(&materialize.dest(rw))
            && !exposure.contains(materialize.source(rw))
            && materialize.source(rw).ty(rw) == materialize.dest(rw).ty(rw)
        {
            rw.replace_op(op, &[materialize.source(rw)]);
            continue;
        }
        for result in op.result_values(rw).filter(|&result| is_tensor(rw, result)).collect::<List<_>>() {
            let is_free = |ir: &Ir, value: Value| temporaries.contains(&value) || is_read_only(ir, value);
            let is_temporary = if let Some(destination) = result.tied_destination(rw) {
                let old = destination.value(rw);
                let is_free = is_free(rw, destination.value(rw));
                if is_free
                    && !is_empty(rw, old)
                    && is_overwritten(rw, destination)
                    && plain_type(rw, old).is_some()
                {
                    rw.position_before(op);
                    let empty = empty_like(rw, old);
                    rw.set_operand(destination, empty);
                }
                is_free
            } else if let Some((source, _)) = viewed(rw, result) {
                is_free(rw, source) && !is_put_back(rw, op, &updated)
            } else {
                op.is::<EmptyOp>(rw) || op.is::<PadOp>(rw) || op.is::<SplatOp>(rw)
            };
            if is_temporary {
                temporaries.insert(result);
            }
        }
    }
}

/// Each tensor into which a slice is inserted, with that slice if its place is static.
type Updates = HashSet<(Value, Option<Slice>)>;

fn updated_in_part(ir: &Ir, blocks: &[Block]) -> Updates {
    let is_placed = |slice: &Slice| {
        slice.offsets.iter().all(|offset| matches!(offset, Mixed::Static(_)))
            && slice.strides.iter().all(|&stride| stride == Mixed::Static(1))
    };
    let update = |op: InsertSliceOp| (op.dest(ir), Some(op.slice(ir)).filter(is_placed));
    ops_in(ir, blocks).into_iter().map(update).collect()
}

/// Whether `op` takes a slice that may be inserted again where it came from.
fn is_put_back(ir: &Ir, op: Op, updates: &Updates) -> bool {
    op.cast::<ExtractSliceOp>(ir).is_some_and(|op| {
        [None, Some(op.slice(ir))].into_iter().any(|slice| updates.contains(&(op.source(ir), slice)))
    })
}

/// Makes an empty tensor, a fill, a broadcast or a splat anew right before each op that needs it in a buffer of
/// its own. That costs no more than the copy would, and leaves nothing to keep in between.
pub(super) fn unshare(rw: &mut Rewriter<'_>, blocks: &[Block], exposure: &Exposure) {
    let sliced: HashSet<Value> =
        ops_in::<ExtractSliceOp>(rw, blocks).iter().map(|op| op.source(rw)).collect();
    for op in ops_in::<Op>(rw, blocks) {
        for operand in op.operand_uses(rw) {
            let value = operand.value(rw);
            let is_part_of_update = sliced.contains(&value) && !op.is::<AnyStructured>(rw);
            if !is_tensor(rw, value) || is_part_of_update || exposure.contains(value) {
                continue;
            }
            rw.position_before(op);
            let own = if is_empty(rw, value) {
                own_empty(rw, value, op)
            } else if needs_own_buffer(rw, operand) {
                own_fill_or_broadcast(rw, value, op, exposure).or_else(|| splat_as_fill(rw, value))
            } else {
                None
            };
            if let Some(own) = own {
                rw.set_operand(operand, own);
            }
        }
    }
}

fn needs_own_buffer(ir: &Ir, operand: Use) -> bool {
    let op = operand.op();
    is_destination(ir, operand)
        || op.is::<InsertSliceOp>(ir)
        || op.is::<AnyRegionBranch>(ir)
        || op.is::<ReturnOp>(ir)
        || (op.has_trait::<Terminator>(ir) && op.parent(ir).is_some_and(|parent| parent.is::<ForOp>(ir)))
}

/// Puts the op that defines `value` right before `user`, or a clone of it if others need it too.
fn bring_before(rw: &mut Rewriter<'_>, value: Value, user: Op) -> Option<Op> {
    let op = value.defining_op(rw)?;
    if value.single_use(rw).is_some() && op.block(rw) == user.block(rw) {
        return Some(rw.move_op(op, InsertionPoint::Before(user)));
    }
    Some(rw.at(InsertionPoint::Before(user), |rw| rw.clone_op(op, &mut Mapping::new())))
}

fn own_empty(rw: &mut Rewriter<'_>, empty: Value, user: Op) -> Option<Value> {
    let own = bring_before(rw, empty, user)?;
    // The buffer is the user's now, and reports name it by its place.
    rw.set_op_location(own, user.location(rw));
    Some(own.result_at(rw, 0))
}

fn own_fill_or_broadcast(
    rw: &mut Rewriter<'_>,
    value: Value,
    user: Op,
    exposure: &Exposure,
) -> Option<Value> {
    if Move::spreading_into(rw, value).is_none() || exposure.is_touched_by(rw, value.defining_op(rw)?) {
        return None;
    }
    let own = bring_before(rw, value, user)?;
    let destination = own.result_at(rw, 0).tied_destination(rw)?;
    let empty = own_empty(rw, destination.value(rw), own)?;
    rw.set_operand(destination, empty);
    Some(own.result_at(rw, 0))
}

fn splat_as_fill(rw: &mut Rewriter<'_>, value: Value) -> Option<Value> {
    let ty = plain_type(rw, value)?;
    let element_type = ty.element_type(rw);
    if !is_fillable(rw, element_type) {
        return None;
    }
    let element = match value.defined_by::<SplatOp>(rw) {
        Some(splat) => splat.input(rw),
        None => {
            let element = value.constant(rw)?.cast::<DenseElementsAttr>(rw)?.splat_value(rw)?;
            irdl_dialects::arith::ConstantOp::materialize(rw, element, element_type)?
        }
    };
    let empty = empty_like(rw, value);
    Some(FillOp::create(rw, element, empty).result_at(rw, 0))
}
