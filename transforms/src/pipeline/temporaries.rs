//! Buffers whose memory the pipeline may choose.

use irdl_dialects::memref::AllocOp;
use irdl_ir::prelude::*;

use crate::placement::{Allocation, Frees, Placement};

/// A buffer that one block allocates and frees, and whose uses are all known.
#[derive(Clone, Copy)]
pub(super) struct Temporary {
    pub alloc: AllocOp,
    pub free: Op,
}

impl Temporary {
    /// The buffer of `op`, which only `free` frees and nothing captures, if that makes it a temporary.
    pub fn of(ir: &Ir, op: Op, free: Op) -> Option<Self> {
        let alloc = plain_allocation(ir, op.cast::<AllocOp>(ir)?.memref(ir))?;
        (alloc.block(ir) == free.block(ir)).then_some(Self { alloc, free })
    }
}

/// In the order of the text.
pub(super) fn temporaries(ir: &Ir, placement: &Placement) -> Vec<Temporary> {
    let known = placement.allocations().iter().filter(|it| !it.is_captured && !it.is_returned);
    let temporary = |allocation: &Allocation| {
        let Frees::Paired(free) = allocation.frees else { return None };
        Temporary::of(ir, allocation.op, free)
    };
    known.filter_map(temporary).collect()
}

/// The op that allocates `buffer`, if the program says nothing more about it.
pub(super) fn plain_allocation(ir: &Ir, buffer: Value) -> Option<AllocOp> {
    buffer
        .defined_by::<AllocOp>(ir)
        .filter(|alloc| alloc.symbol_operands(ir).is_empty() && alloc.attributes(ir).is_empty(ir))
}
