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
use crate::pipeline::profile::Profile;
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
    temporaries: Vec<Temporary>,
) {
    if temporaries.len() < 2 {
        return;
    }
    let mut ends = Ends::new();
    for temporary in temporaries {
        ends.insert(temporary.alloc.into(), temporary);
        ends.insert(temporary.free, temporary);
    }
    for block in blocks_of(rw, function) {
        reuse_in(rw, block, &ends);
    }
}

/// The temporary that each op allocates or frees.
type Ends = SideTable<Op, Temporary>;

/// A step in the life of a temporary.
struct Event {
    /// That of its op in the block.
    position: usize,
    temporary: Temporary,
    is_free: bool,
    /// The number of the temporary's [`Kind`].
    kind: usize,
}

fn reuse_in(rw: &mut Rewriter<'_>, block: Block, ends: &Ends) {
    let mut sizes = Sizes::default();
    let events = events_in(rw, block, ends, &mut sizes);
    // One temporary has two events, and nothing to share with.
    if events.len() <= 2 {
        return;
    }
    let mut profile = profile_of(rw, block, ends, &mut sizes);
    // For each kind, the freed buffers, each with the position and the op of its free.
    let mut dead: HashMap<usize, Vec<(usize, Value, Op)>> = HashMap::default();
    for Event { position, temporary: Temporary { alloc, free }, is_free, kind } in events {
        if is_free {
            // The buffer is read off the free, since its allocation may have been replaced by an earlier one.
            dead.entry(kind).or_default().extend(free.operands(rw).map(|buffer| (position, buffer, free)));
            continue;
        }
        let bytes = sizes.estimated_bytes(rw, alloc.memref(rw));
        // If the one that died last cannot be kept, no earlier one can.
        if let Some((freed_at, earlier, earlier_free)) = dead.get_mut(&kind).and_then(Vec::pop)
            && profile.peak_in(freed_at..position) + bytes <= profile.peak()
        {
            profile.add(freed_at..position, bytes);
            rw.erase_op(earlier_free);
            rw.replace_op(alloc, &[earlier]);
        }
    }
}

fn events_in(ir: &Ir, block: Block, ends: &Ends, sizes: &mut Sizes) -> Vec<Event> {
    let mut kinds: HashMap<Kind, usize> = HashMap::default();
    // The kind of each live temporary, by its free.
    let mut live: HashMap<Op, usize> = HashMap::default();
    let mut events = Vec::new();
    for (position, op) in block.ops(ir).enumerate() {
        let Some(&temporary) = ends.get(op) else { continue };
        let kind = live.remove(&op).unwrap_or_else(|| {
            let next = kinds.len();
            let kind = *kinds.entry(kind_of(ir, temporary.alloc, sizes)).or_insert(next);
            live.insert(temporary.free, kind);
            kind
        });
        events.push(Event { position, temporary, is_free: op == temporary.free, kind });
    }
    events
}

/// The bytes that are live after each op. One that may allocate an unknown amount counts as being at the peak.
fn profile_of(ir: &Ir, block: Block, ends: &Ends, sizes: &mut Sizes) -> Profile {
    let may_allocate = |op: Op| op.is::<AllocOp>(ir) || op.is::<AnyCallLike>(ir);
    let mut live = Vec::new();
    let mut unknown = Vec::new();
    let mut total = 0;
    for op in block.ops(ir) {
        total += match (op.cast::<AllocOp>(ir), ends.get(op)) {
            (Some(alloc), _) => sizes.estimated_bytes(ir, alloc.memref(ir)),
            (None, Some(freed)) => -sizes.estimated_bytes(ir, freed.alloc.memref(ir)),
            (None, None) => 0,
        };
        if !ends.contains(op) && op.walk::<Op>(ir).any(may_allocate) {
            unknown.push(live.len());
        }
        live.push(total);
    }
    let peak = live.iter().copied().max().unwrap_or(0);
    for position in unknown {
        live[position] = peak;
    }
    Profile::new(&live)
}
