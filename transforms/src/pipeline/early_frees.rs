//! Moves a `bufferization.dealloc` from the end of its block up to the last use of what it may free.
//!
//! ```mlir
//! %either = scf.if ... -> memref<64xf32>
//! %x = memref.load %either[%i]
//! bufferization.dealloc (%either) if (%owned)     // stood before the terminator
//! ```
//!
//! The op's operands stay the same, so it frees what it did. That is sound if no op that it passes touches those
//! allocations under any name, and nothing has captured them. Other frees count as uses, since they compare addresses.

use foldhash::{HashMap, HashSet};
use irdl_dialects::bufferization::DeallocOp;
use irdl_dialects::memref::{ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, GetGlobalOp};
use irdl_ir::prelude::*;

use super::sizes::is_function_argument;
use crate::buffer_flow::{Escapes, ViewFlow, is_buffer};

pub(super) fn free_after_last_uses(rw: &mut Rewriter<'_>, function: AnyFunctionLike, escapes: &Escapes) {
    let frees: Vec<DeallocOp> = function.walk(rw).collect();
    if frees.is_empty() {
        return;
    }
    let ir: &Ir = rw;
    let ops: Vec<Op> = function.walk(ir).collect();
    let positions: HashMap<Op, usize> = ops.iter().copied().zip(0..).collect();
    let flow = ViewFlow::new(ir, function);
    // For each buffer, the greatest key among all values that may show an allocation which it may show.
    let among_aliases = |key: &dyn Fn(Value) -> Option<usize>| {
        let derived = flow.greatest_derived(key);
        flow.greatest_source(|value| derived.get(&value).copied().filter(|_| may_be_allocated(ir, value)))
    };
    let latest = |keys: &HashMap<Value, usize>, free: DeallocOp| {
        free.operands(ir).filter_map(|operand| keys.get(&operand).copied()).max()
    };

    let last_frees = among_aliases(&|value| {
        value.users(ir).filter(|user| user.is::<DeallocOp>(ir)).map(|user| positions[&user]).max()
    });
    let is_last = |free: &DeallocOp| latest(&last_frees, *free) == Some(positions[&**free]);
    let movable: Vec<DeallocOp> = frees.into_iter().filter(is_last).collect();
    let mut moving: HashSet<Op> = movable.iter().map(|free| **free).collect();
    moving.extend(movable.iter().flat_map(|&free| base_extractions(ir, free)));

    let takers = ops.iter().filter(|op| op.operands(ir).any(|operand| is_buffer(ir, operand)));
    let captured: HashSet<Value> =
        takers.flat_map(|&op| escapes.captures(ir, op)).map(|capture| capture.operand.value(ir)).collect();
    let last_uses = among_aliases(&|value| {
        let users = value.users(ir).filter(|user| !moving.contains(user));
        // An address may be compared at any later time.
        let position = |user: Op| {
            if user.is::<ExtractAlignedPointerAsIndexOp>(ir) { usize::MAX } else { positions[&user] }
        };
        if captured.contains(&value) { Some(usize::MAX) } else { users.map(position).max() }
    });

    let mut moves = Vec::new();
    for free in movable {
        let last_use = latest(&last_uses, free);
        let Some(region) = free.parent_region(ir).filter(|_| last_use < Some(positions[&*free])) else {
            continue;
        };
        let mut group = base_extractions(ir, free);
        group.push(*free);
        let definitions =
            group.iter().flat_map(|op| op.operands(ir)).filter_map(|value| value.defining_op(ir));
        let earlier = definitions.filter(|op| !moving.contains(op) || !op.is::<ExtractStridedMetadataOp>(ir));
        let in_block =
            earlier.chain(last_use.map(|position| ops[position])).filter_map(|op| op.ancestor_in(ir, region));
        let anchor = in_block.filter(|op| op.block(ir) == free.block(ir)).max_by_key(|op| positions[op]);
        // Another free may move, and so cannot tell the place.
        moves.extend(anchor.filter(|anchor| !moving.contains(anchor)).map(|anchor| (anchor, group)));
    }
    for (anchor, group) in moves {
        for op in group.into_iter().rev() {
            rw.move_op(op, InsertionPoint::after(rw, anchor));
        }
    }
}

/// A function frees neither its arguments nor globals, and a view has the allocation of its source.
fn may_be_allocated(ir: &Ir, value: Value) -> bool {
    !is_function_argument(ir, value)
        && value.defining_op(ir).is_none_or(|op| !op.is::<GetGlobalOp>(ir) && !op.is::<AnyViewLike>(ir))
}

/// The ops of its block that only give `free` the base of a buffer, in their order.
fn base_extractions(ir: &Ir, free: DeallocOp) -> Vec<Op> {
    let extractions =
        free.operands(ir).filter_map(|operand| operand.defined_by::<ExtractStridedMetadataOp>(ir));
    let is_own = |op: &Op| op.block(ir) == free.block(ir) && op.result_uses(ir).all(|it| it.op() == *free);
    let mut own: Vec<Op> = extractions.map(|op| *op).filter(is_own).collect();
    own.sort_by(|left, right| left.cmp_position(ir, *right));
    own.dedup();
    own
}
