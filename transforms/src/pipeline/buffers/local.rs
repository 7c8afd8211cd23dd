//! Buffers that never leave their block. They need no ownership flag, and can be freed after their last use.
//!
//! That is sound if every op that takes the buffer, or a view of it, only reads or writes it and captures nothing.
//! Then no reference outlives the last of them.

use foldhash::HashMap;
use irdl_dialects::memref::{AllocOp, DeallocOp};
use irdl_ir::NoCapture;
use irdl_ir::prelude::*;

use crate::buffer_flow::{Escapes, is_buffer};
use crate::dealloc::MANUAL_DEALLOCATION;
use crate::pipeline::blocks_of;

/// Frees them, and returns the ops that are marked as manual so that deallocation leaves them alone.
pub(in crate::pipeline) fn free_local_buffers(
    rw: &mut Rewriter<'_>,
    function: AnyFunctionLike,
    escapes: &Escapes,
) -> Vec<Op> {
    let mut accesses = Accesses::new(escapes);
    let mut locals = Vec::new();
    for block in blocks_of(rw, function) {
        for op in block.ops(rw) {
            let Some(buffer) = acquired_by(rw, op) else { continue };
            let last = match accesses.last_use(rw, buffer, block, None) {
                LastUse::Unused => op,
                LastUse::At(last) => last,
                LastUse::Unknown => continue,
            };
            // No free can stand after a terminator.
            if last.next_op(rw).is_some() {
                locals.push((op, buffer, last));
            }
        }
    }
    let mut marked = Vec::new();
    for (op, buffer, last) in locals {
        rw.position_after(last);
        marked.extend([op, DeallocOp::builder(buffer).build(rw).into()]);
    }
    marked.iter().for_each(|&op| rw.set_attribute(op, MANUAL_DEALLOCATION, Attribute::UNIT));
    marked
}

/// The buffer that `op` allocates, or the only one that it gets back from a call.
fn acquired_by(ir: &Ir, op: Op) -> Option<Value> {
    let buffers: List<Value> = op.result_values(ir).filter(|&result| is_buffer(ir, result)).collect();
    let [buffer] = *buffers else { return None };
    let is_new = op.is::<AllocOp>(ir) || op.is::<AnyCallLike>(ir);
    (is_new && op.attribute(ir, MANUAL_DEALLOCATION).is_none()).then_some(buffer)
}

/// Where a block is done with a buffer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LastUse {
    Unused,
    /// At this op of the block, or inside it.
    At(Op),
    /// The buffer is used elsewhere, or for more than reading and writing.
    Unknown,
}

/// Remembers which ops only read and write their buffers, since one op may have thousands.
pub(super) struct Accesses<'a> {
    escapes: &'a Escapes,
    only_accesses: HashMap<Op, bool>,
}

impl<'a> Accesses<'a> {
    pub fn new(escapes: &'a Escapes) -> Self {
        Self { escapes, only_accesses: HashMap::default() }
    }

    /// The last use in `block` of `buffer` or a view of it, leaving out the use `except`.
    pub fn last_use(&mut self, ir: &Ir, buffer: Value, block: Block, except: Option<Use>) -> LastUse {
        let Some(region) = block.region(ir) else { return LastUse::Unknown };
        let mut pending = vec![buffer];
        let mut last = None::<Op>;
        while let Some(value) = pending.pop() {
            for user in value.uses(ir).filter(|&operand| Some(operand) != except).map(Use::op) {
                let Some(holder) = user.ancestor_in(ir, region) else { return LastUse::Unknown };
                if holder.block(ir) != Some(block) {
                    return LastUse::Unknown;
                }
                if last.is_none_or(|last| last.is_before(ir, holder)) {
                    last = Some(holder);
                }
                if user.is::<AnyViewLike>(ir) && user.captures(ir).is_empty() {
                    pending.extend(user.result_values(ir).filter(|&result| is_buffer(ir, result)));
                } else if !*self
                    .only_accesses
                    .entry(user)
                    .or_insert_with(|| only_accesses(ir, user, self.escapes))
                {
                    return LastUse::Unknown;
                }
            }
        }
        last.map_or(LastUse::Unused, LastUse::At)
    }
}

fn only_accesses(ir: &Ir, op: Op, escapes: &Escapes) -> bool {
    if !escapes.captures(ir, op).is_empty() {
        return false;
    }
    // Deallocation makes a function copy an argument that it returns, so a call's results are other buffers.
    if op.is::<AnyCallLike>(ir) {
        return true;
    }
    let Some(effects) = op.own_effects(ir) else { return false };
    let is_access = |effect: &Effect| matches!(effect.kind, EffectKind::Read | EffectKind::Write);
    // An op without effects may pass the buffer on, as a branch does.
    let says_what_it_does = !effects.is_empty() || op.has_trait::<NoCapture>(ir);
    says_what_it_does
        && effects.iter().all(is_access)
        && !op.result_values(ir).any(|result| is_buffer(ir, result))
}
