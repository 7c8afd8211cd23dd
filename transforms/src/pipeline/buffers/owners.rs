//! Tells whether a function needs ownership-based deallocation at all.
//!
//! ```mlir
//! %hidden = memref.alloc()      // is local, and freed after its last use
//! %result = memref.alloc()      // is returned, so the caller frees it
//! return %result
//! ```
//!
//! A function must free each buffer that it acquires and does not return, and must return only distinct buffers that it
//! has acquired. Both hold without any flag if each acquired buffer is [local](super::local) or returned once, nothing
//! else is returned, and no other op can allocate, free, capture or pass on a buffer.

use foldhash::HashSet;
use irdl_dialects::memref::{AllocaOp, GetGlobalOp};
use irdl_ir::prelude::*;

use super::local::{Accesses, Local, acquired_by, local_buffers};
use crate::buffer_flow::{Escapes, is_buffer, viewed_base};

/// How many views in a row are looked through.
const MOST_VIEWS: usize = 16;

/// What is known at compile time of who frees the buffers of a function.
pub(in crate::pipeline) struct Owners {
    pub function: AnyFunctionLike,
    pub locals: Vec<Local>,
    /// Whether freeing the locals leaves nothing for deallocation to do, or to refuse.
    pub are_all_known: bool,
}

impl Owners {
    pub fn of(ir: &Ir, function: AnyFunctionLike, escapes: &Escapes) -> Self {
        let mut accesses = Accesses::new(escapes);
        let locals = local_buffers(ir, function, &mut accesses);
        let are_all_known = !needs_ownership(ir, function, &locals, &mut accesses);
        Self { function, locals, are_all_known }
    }
}

fn needs_ownership(
    ir: &Ir,
    function: AnyFunctionLike,
    locals: &[Local],
    accesses: &mut Accesses<'_>,
) -> bool {
    let body = function.function_body(ir);
    if body.entry(ir).is_none() {
        return false;
    }
    let Some(exit) = body.single_block(ir).and_then(|block| block.terminator(ir)) else { return true };
    let mut returned = HashSet::default();
    for buffer in exit.operands(ir).filter(|&operand| is_buffer(ir, operand)) {
        let base = viewed_base(ir, buffer, MOST_VIEWS);
        let is_acquired = base.defining_op(ir).is_some_and(|op| acquired_by(ir, op).is_some());
        if !is_acquired || !returned.insert(base) {
            return true;
        }
    }
    let mut acquired = 0;
    for op in body.walk::<Op>(ir).filter(|&op| op != exit) {
        let acquires = acquired_by(ir, op).is_some();
        acquired += usize::from(acquires);
        if is_plain_view(ir, op) {
            continue;
        }
        let gives_buffer = op.result_values(ir).any(|result| is_buffer(ir, result));
        if gives_buffer && !acquires && !needs_no_free(ir, op) {
            return true;
        }
        let takes_buffer = op.operands(ir).any(|operand| is_buffer(ir, operand));
        if takes_buffer && !accesses.only_accesses(ir, op) {
            return true;
        }
    }
    acquired != locals.len() + returned.len()
}

fn is_plain_view(ir: &Ir, op: Op) -> bool {
    op.is::<AnyViewLike>(ir) && op.has_no_effects(ir) && op.captures(ir).is_empty()
}

/// Whether `op` gives a buffer that is not on the heap.
fn needs_no_free(ir: &Ir, op: Op) -> bool {
    op.is::<GetGlobalOp>(ir) || op.is::<AllocaOp>(ir)
}
