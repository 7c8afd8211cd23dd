//! Buffers that are never handed on. They need no ownership flag, and can be freed after their last use.
//!
//! That is sound if every op that takes the buffer, or a view of it, only reads or writes it and captures nothing.
//! Then no reference outlives the last of them. If they stand in several blocks, the allocation and the free must each run
//! once and the uses between them, which holds if both stand in [waypoints](super::waypoints).

use foldhash::HashMap;
use irdl_dialects::memref::DeallocOp;
use irdl_ir::NoCapture;
use irdl_ir::prelude::*;

use super::waypoints::Waypoints;
use crate::buffer_flow::{Escapes, is_buffer};
use crate::dealloc::{MANUAL_DEALLOCATION, is_new_buffer};
use crate::pipeline::blocks_of;

/// A buffer that lives through at most this many blocks is left to deallocation. That may free it sooner, on the very edge
/// where it dies, but writes code for it in each of those blocks.
const FEW_BLOCKS: usize = 16;

/// A buffer that is never handed on.
pub(in crate::pipeline) struct Local {
    /// The allocation or the call that gives it.
    pub op: Op,
    buffer: Value,
    /// The op before which it can be freed.
    end: Op,
}

impl Local {
    /// Creates the op that frees the buffer.
    pub fn free(&self, rw: &mut Rewriter<'_>) -> Op {
        rw.position_before(self.end);
        rw.set_location(self.end.previous_op(rw).unwrap_or(self.op).location(rw));
        DeallocOp::builder(self.buffer).build(rw).into()
    }
}

/// Those of each block are in the order of the text.
pub(super) fn local_buffers(ir: &Ir, function: AnyFunctionLike, accesses: &mut Accesses<'_>) -> Vec<Local> {
    let mut waypoints: HashMap<Region, Waypoints> = HashMap::default();
    let mut locals = Vec::new();
    for block in blocks_of(ir, function) {
        let Some(region) = block.region(ir) else { continue };
        for op in block.ops(ir) {
            let Some(buffer) = acquired_by(ir, op) else { continue };
            let Some(mut users) = accesses.users(ir, buffer, region, None) else { continue };
            users.push(op);
            // No free can stand after a terminator.
            let end = if users.iter().all(|user| user.block(ir) == Some(block)) {
                last_of(ir, users).and_then(|last| last.next_op(ir))
            } else {
                let waypoints = waypoints.entry(region).or_insert_with(|| Waypoints::of(ir, region));
                after_distant_users(ir, block, users, waypoints)
            };
            locals.extend(end.map(|end| Local { op, buffer, end }));
        }
    }
    locals
}

/// The last of some ops of one block.
fn last_of(ir: &Ir, ops: impl IntoIterator<Item = Op>) -> Option<Op> {
    ops.into_iter().reduce(|last, op| if last.is_before(ir, op) { op } else { last })
}

/// An op that runs once for each run of `home`, after all `users` are done, if they are spread over many blocks.
fn after_distant_users(ir: &Ir, home: Block, users: List<Op>, waypoints: &Waypoints) -> Option<Op> {
    let start = waypoints.position(home)?;
    let end = users.iter().filter_map(|user| waypoints.position(user.block(ir)?)).max()?;
    if end - start <= FEW_BLOCKS || waypoints.next(start) != Some(home) {
        return None;
    }
    let block = waypoints.next(end)?;
    match last_of(ir, users.into_iter().filter(|user| user.block(ir) == Some(block))) {
        Some(last) => last.next_op(ir),
        None => block.first_op(ir),
    }
}

/// The buffer that `op` allocates, or the only one that it gets back from a call.
pub(super) fn acquired_by(ir: &Ir, op: Op) -> Option<Value> {
    if !is_new_buffer(ir, op) || op.attribute(ir, MANUAL_DEALLOCATION).is_some() {
        return None;
    }
    let buffers: List<Value> = op.result_values(ir).filter(|&result| is_buffer(ir, result)).collect();
    let [buffer] = *buffers else { return None };
    Some(buffer)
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
        let users = block.region(ir).and_then(|region| self.users(ir, buffer, region, except));
        match users {
            Some(users) if users.iter().all(|user| user.block(ir) == Some(block)) => {
                last_of(ir, users).map_or(LastUse::Unused, LastUse::At)
            }
            _ => LastUse::Unknown,
        }
    }

    /// The ops of `region` that use `buffer` or a view of it, or hold such a use, if all only read and write it.
    fn users(&mut self, ir: &Ir, buffer: Value, region: Region, except: Option<Use>) -> Option<List<Op>> {
        let mut pending = vec![buffer];
        let mut users = List::new();
        while let Some(value) = pending.pop() {
            for user in value.uses(ir).filter(|&operand| Some(operand) != except).map(Use::op) {
                users.push(user.ancestor_in(ir, region)?);
                if user.is::<AnyViewLike>(ir) && user.captures(ir).is_empty() {
                    pending.extend(user.result_values(ir).filter(|&result| is_buffer(ir, result)));
                } else if !self.only_accesses(ir, user) {
                    return None;
                }
            }
        }
        Some(users)
    }

    /// Whether `op` only reads and writes the buffers that it takes.
    pub fn only_accesses(&mut self, ir: &Ir, op: Op) -> bool {
        *self.only_accesses.entry(op).or_insert_with(|| only_accesses(ir, op, self.escapes))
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
