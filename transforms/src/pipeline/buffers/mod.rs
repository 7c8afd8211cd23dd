//! Gives the buffers of a bufferized function short lives, and lets them share memory.

mod arena;
mod flags;
mod lifetimes;
mod local;
pub(super) mod packing;
mod swaps;
mod waypoints;

pub(super) use arena::plan_arenas;
pub(super) use flags::clear_unset_flags;
use irdl_dialects::memref::AllocOp;
use irdl_ir::prelude::*;
pub(super) use lifetimes::{allocate_late, lend_results, reuse_dead_buffers};
pub(super) use local::free_local_buffers;
pub(super) use swaps::swap_carried_buffers;

use crate::placement::{Allocation, Frees, Placement};

/// A buffer of static size that one block allocates and frees, and whose uses are all known.
#[derive(Clone, Copy)]
struct Temporary {
    alloc: AllocOp,
    free: Op,
}

/// In the order of the text.
fn temporaries(ir: &Ir, placement: &Placement) -> Vec<Temporary> {
    let known = placement.allocations().iter().filter(|it| !it.is_captured && !it.is_returned);
    let temporary = |allocation: &Allocation| {
        let Frees::Paired(free) = allocation.frees else { return None };
        Some(Temporary { alloc: plain_allocation(ir, allocation.buffer)?, free })
    };
    known.filter_map(temporary).collect()
}

/// The op that allocates `buffer`, if that is of static size and the program says nothing more about it.
fn plain_allocation(ir: &Ir, buffer: Value) -> Option<AllocOp> {
    buffer
        .defined_by::<AllocOp>(ir)
        .filter(|alloc| alloc.operand_count(ir) == 0 && alloc.attributes(ir).is_empty(ir))
}
