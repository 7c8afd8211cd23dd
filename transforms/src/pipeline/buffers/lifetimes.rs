//! Allocates a buffer when it is first needed, or takes one that is dead.
//!
//! ```text
//! %a = memref.alloc()  use(%a)  memref.dealloc %a
//! %b = memref.alloc()  use(%b)  memref.dealloc %b    // %b can be %a, without the free and allocation between
//! ```
//!
//! A new buffer has no contents that a program may count on, so any buffer of the same type, sizes and alignment will do, if
//! nothing can reach that any more. For a [`Temporary`], that is so after its free.

use foldhash::HashMap;
use irdl_dialects::memref::AllocOp;
use irdl_ir::prelude::*;

use crate::buffer_flow::Escapes;
use crate::pipeline::blocks_of;
use crate::pipeline::profile::{Profile, estimated_bytes};
use crate::pipeline::sizes::{Formula, Sizes};
use crate::pipeline::temporaries::{Temporary, plain_allocation, temporaries};
use crate::placement::{Frees, Placement};

/// What two allocations of one block must share for one to stand in for the other.
type Kind = (MemRefType, Vec<Formula>, Option<i64>);

fn kind_of(ir: &Ir, alloc: AllocOp, sizes: &mut Sizes) -> Kind {
    (alloc.memref_type(ir), sizes.dynamic_shape(ir, alloc.memref(ir)), alloc.alignment(ir))
}

/// Moves each allocation down to the first op of its block that uses the buffer.
pub(in crate::pipeline) fn allocate_late(rw: &mut Rewriter<'_>, function: AnyFunctionLike) {
    for alloc in function.walk::<AllocOp>(rw).collect::<Vec<_>>() {
        let Some(region) = alloc.parent_region(rw) else { continue };
        let users = alloc.memref(rw).users(rw).filter_map(|user| user.ancestor_in(rw, region));
        let in_block = users.filter(|user| user.block(rw) == alloc.block(rw));
        let first = in_block.reduce(|first, user| if user.is_before(rw, first) { user } else { first });
        if let Some(first) = first
            && alloc.next_op(rw) != Some(first)
            && alloc.is_before(rw, first)
        {
            rw.move_op(alloc, InsertionPoint::Before(first));
        }
    }
}

/// Lets temporaries use the buffer of a result until that is computed. An arena lives for the whole function, so
/// allocating the result earlier does not raise the peak, and the arena needs no room for those temporaries.
pub(in crate::pipeline) fn lend_results(rw: &mut Rewriter<'_>, function: AnyFunctionLike, escapes: &Escapes) {
    let placement = Placement::with_escapes(rw, *function, escapes);
    let mut sizes = Sizes::default();
    let mut kind_of = |ir: &Ir, alloc: AllocOp| (alloc.block(ir), kind_of(ir, alloc, &mut sizes));
    let mut candidates: HashMap<_, Vec<Temporary>> = HashMap::default();
    for temporary in temporaries(rw, &placement) {
        candidates.entry(kind_of(rw, temporary.alloc)).or_default().push(temporary);
    }
    let returned = placement.allocations().iter().filter(|it| it.is_returned && it.frees == Frees::Nothing);
    for allocation in returned {
        let Some(result) = plain_allocation(rw, allocation.buffer) else { continue };
        for Temporary { alloc, free } in candidates.remove(&kind_of(rw, result)).into_iter().flatten().rev() {
            if free.is_before(rw, allocation.op) {
                // The result's own sizes may not have been computed yet.
                rw.set_operands(result, &alloc.operands(rw).collect::<List<_>>());
                rw.move_op(result, InsertionPoint::Before(alloc.into()));
                rw.erase_op(free);
                rw.replace_op(alloc, &[allocation.buffer]);
            }
        }
    }
}

/// Keeps a buffer for the next allocation of its type, where that does not raise the peak of its block.
pub(in crate::pipeline) fn reuse_dead_buffers(
    rw: &mut Rewriter<'_>,
    function: AnyFunctionLike,
    placement: &Placement,
) {
    let mut by_block: HashMap<Option<Block>, Vec<Temporary>> = HashMap::default();
    for temporary in temporaries(rw, placement) {
        by_block.entry(temporary.alloc.block(rw)).or_default().push(temporary);
    }
    for block in blocks_of(rw, function) {
        if let Some(temporaries) = by_block.get(&Some(block)).filter(|all| all.len() > 1) {
            reuse_in(rw, block, temporaries);
        }
    }
}

fn reuse_in(rw: &mut Rewriter<'_>, block: Block, temporaries: &[Temporary]) {
    let ends: HashMap<Op, Temporary> =
        temporaries.iter().flat_map(|&it| [(it.alloc.into(), it), (it.free, it)]).collect();
    let ops: Vec<Op> = block.ops(rw).collect();
    let mut profile = profile_of(rw, &ops, &ends);
    // For each kind, the freed buffers, each with the position and the op of its free.
    let mut dead: HashMap<_, Vec<(usize, Value, Op)>> = HashMap::default();
    let mut sizes = Sizes::default();
    let kinds: HashMap<Op, Kind> =
        temporaries.iter().map(|it| (it.free, kind_of(rw, it.alloc, &mut sizes))).collect();
    for (position, op) in ops.into_iter().enumerate() {
        let Some(temporary) = ends.get(&op) else { continue };
        let kind = &kinds[&temporary.free];
        if op == temporary.free {
            // The buffer is read off the free, since its allocation may have been replaced by an earlier one.
            for buffer in op.operands(rw) {
                dead.entry(kind).or_default().push((position, buffer, op));
            }
            continue;
        }
        let buffer = temporary.alloc.memref(rw);
        let bytes = estimated_bytes(rw, buffer);
        // If the one that died last cannot be kept, no earlier one can.
        if let Some((freed_at, earlier, free)) = dead.get_mut(kind).and_then(Vec::pop)
            && profile.peak_in(freed_at..position) + bytes <= profile.peak()
        {
            profile.add(freed_at..position, bytes);
            rw.erase_op(free);
            rw.replace_op(op, &[earlier]);
        }
    }
}

/// The bytes that are live after each op. One that may allocate an unknown amount counts as being at the peak.
fn profile_of(ir: &Ir, ops: &[Op], ends: &HashMap<Op, Temporary>) -> Profile {
    let mut live = Vec::with_capacity(ops.len());
    let mut total = 0;
    for &op in ops {
        total += match (op.cast::<AllocOp>(ir), ends.get(&op)) {
            (Some(alloc), _) => estimated_bytes(ir, alloc.memref(ir)),
            (None, Some(freed)) => -estimated_bytes(ir, freed.alloc.memref(ir)),
            (None, None) => 0,
        };
        live.push(total);
    }
    let peak = live.iter().copied().max().unwrap_or(0);
    for (bytes, op) in live.iter_mut().zip(ops) {
        let is_known = |inner: Op| {
            ends.contains_key(&inner) || !(inner.is::<AllocOp>(ir) || inner.is::<AnyCallLike>(ir))
        };
        if !op.walk::<Op>(ir).all(is_known) {
            *bytes = peak;
        }
    }
    Profile::new(&live)
}
