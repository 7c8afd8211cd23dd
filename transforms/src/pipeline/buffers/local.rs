//! Buffers that never leave their block. They need no ownership flag, and can be freed after their last use.

use std::cell::RefCell;

use foldhash::HashMap;
use irdl_dialects::memref::{AllocOp, DeallocOp, DimOp};
use irdl_ir::prelude::*;

use crate::buffer_flow::{is_buffer, stored_buffers};
use crate::dealloc::MANUAL_DEALLOCATION;
use crate::pipeline::blocks_of;

/// Frees them, and returns the ops that are marked as manual so that deallocation leaves them alone.
pub(in crate::pipeline) fn free_local_buffers(rw: &mut Rewriter<'_>, function: AnyFunctionLike) -> Vec<Op> {
    let ops = blocks_of(rw, function).into_iter().flat_map(|block| block.ops(rw));
    let accesses = Accesses::default();
    let local = |op: Op| {
        let buffer = acquired_by(rw, op)?;
        let last = accesses.last(rw, buffer, op.block(rw)?, None)?.unwrap_or(op);
        last.next_op(rw).map(|_| (op, buffer, last))
    };
    let mut marked = Vec::new();
    for (op, buffer, last) in ops.filter_map(local).collect::<Vec<_>>() {
        rw.position_after(last);
        marked.extend([op, DeallocOp::builder(buffer).build(rw).into()]);
    }
    marked.iter().for_each(|&op| rw.set_attribute(op, MANUAL_DEALLOCATION, Attribute::UNIT));
    marked
}

/// The buffer that `op` allocates, or the only one that it gets back from a call.
fn acquired_by(ir: &Ir, op: Op) -> Option<Value> {
    let mut buffers = op.result_values(ir).filter(|&result| is_buffer(ir, result));
    let buffer = buffers.next().filter(|_| buffers.next().is_none())?;
    let is_new = op.is::<AllocOp>(ir) || op.is::<AnyCallLike>(ir);
    (is_new && op.attribute(ir, MANUAL_DEALLOCATION).is_none()).then_some(buffer)
}

/// Remembers which ops only read and write their buffers, since one op may have thousands.
#[derive(Default)]
pub(super) struct Accesses(RefCell<HashMap<Op, bool>>);

impl Accesses {
    /// The last op of `block` that uses `buffer` or a view of it, if there is one, leaving out the use `except`. It
    /// fails if the buffer is used elsewhere, or for more than reading and writing.
    pub fn last(&self, ir: &Ir, buffer: Value, block: Block, except: Option<Use>) -> Option<Option<Op>> {
        let region = block.region(ir)?;
        let mut pending = vec![buffer];
        let mut last = None::<Op>;
        while let Some(value) = pending.pop() {
            for user in value.uses(ir).filter(|&operand| Some(operand) != except).map(Use::op) {
                let holder = user.ancestor_in(ir, region).filter(|holder| holder.block(ir) == Some(block))?;
                last = last.filter(|&last| holder.is_before(ir, last)).or(Some(holder));
                if user.is::<AnyViewLike>(ir) {
                    pending.extend(user.result_values(ir).filter(|&result| is_buffer(ir, result)));
                } else if !*self.0.borrow_mut().entry(user).or_insert_with(|| only_accesses(ir, user)) {
                    return None;
                }
            }
        }
        Some(last)
    }
}

/// By the convention between functions, a call neither frees, keeps nor returns its arguments.
fn only_accesses(ir: &Ir, op: Op) -> bool {
    let is_access = |effect: &Effect| matches!(effect.kind, EffectKind::Read | EffectKind::Write);
    let accesses =
        op.own_effects(ir).is_some_and(|effects| !effects.is_empty() && effects.iter().all(is_access))
            && op.result_types(ir).all(|ty| !ty.is::<BaseMemRefType>(ir) && !ty.is::<TensorType>(ir));
    (accesses || op.is::<AnyCallLike>(ir) || op.is::<DimOp>(ir)) && stored_buffers(ir, op).is_empty()
}
