//! Freeing the memory of grids that stay in their block. `escaping.rs` frees the rest.

use irdl_dialects::memref::DeallocOp;
use irdl_dialects::stencil::*;
use irdl_ir::prelude::*;

use super::memory::as_memref;
use crate::stencil::bufferize::{is_only_read, last_of};

/// Frees each grid that gets memory of its own, unless it leaves its block or reaches another dialect's op.
pub fn free_after_last_use(rewriter: &mut Rewriter<'_>, root: Op) {
    let ir: &Ir = rewriter;
    let mut frees = Vec::new();
    for op in root.walk(ir).filter(|&op| allocates(ir, op)) {
        for grid in op.result_values(ir) {
            if let Some(users) = users(ir, grid)
                && let Some(last) = last_of(ir, op, users)
            {
                frees.push((grid, last));
            }
        }
    }
    for (grid, last) in frees {
        rewriter.position_after(last);
        let memref = as_memref(rewriter, grid);
        DeallocOp::builder(memref).build(rewriter);
    }
}

/// Whether neither side of `buffer` is ever written, so that they can be the same memory.
pub fn shares_memory(ir: &Ir, buffer: BufferOp) -> bool {
    buffer.temp(ir).ty(ir).is::<TempType>(ir) && is_only_read(ir, buffer.res(ir))
}

fn allocates(ir: &Ir, op: Op) -> bool {
    op.is::<AllocOp>(ir)
        || op.is::<LoadOp>(ir)
        || op.is::<ApplyOp>(ir)
        || op.is::<CombineOp>(ir)
        || op.cast(ir).is_some_and(|buffer| !shares_memory(ir, buffer))
}

/// The ops that use the memory of `grid`, unless one of them may keep it.
fn users(ir: &Ir, grid: Value) -> Option<Vec<Op>> {
    let mut views = vec![grid];
    let mut users = Vec::new();
    while let Some(view) = views.pop() {
        for user in view.users(ir) {
            if user.is::<CastOp>(ir) || user.cast(ir).is_some_and(|buffer| shares_memory(ir, buffer)) {
                views.extend(user.result_values(ir));
            } else if !(allocates(ir, user) || user.is::<StoreOp>(ir) || user.is::<ExternalStoreOp>(ir)) {
                return None;
            }
            users.push(user);
        }
    }
    Some(users)
}
