//! The frees that a program has already.

use foldhash::HashSet;
use irdl_ir::prelude::*;

use super::{MANUAL_DEALLOCATION, is_manual};
use crate::buffer_flow::{self, Origin, Origins, is_defined_with};

pub(super) fn freed_buffers(ir: &Ir, op: Op) -> List<Value> {
    if op.is::<super::AnyCustomOwnership>(ir) { List::new() } else { buffer_flow::freed_buffers(ir, op) }
}

/// Whether `value` is a buffer that its block has to free: a new one on the heap, or a call's result.
pub(super) fn is_acquired(ir: &Ir, value: Value) -> bool {
    value.defining_op(ir).is_some_and(|op| {
        !is_manual(ir, op) && (op.is::<AnyCallLike>(ir) || is_defined_with(ir, value, EffectKind::Allocate))
    })
}

#[derive(Default)]
pub(super) struct ExistingFrees {
    /// The allocations that the program is sure to free, since the free stands in their own block.
    pub certain: HashSet<Value>,
    /// The frees that are not sure to run, or to free one allocation. They must go, and their buffers are then freed
    /// like all others.
    pub replaced: Vec<Op>,
}

/// Sorts the frees `ops`, and fails at one that can neither stay nor be replaced.
pub(super) fn classify(ir: &Ir, ops: &[Op], origins: &Origins) -> Result<ExistingFrees, Diagnostic> {
    let mut existing = ExistingFrees::default();
    for &op in ops.iter().filter(|&&op| !is_manual(ir, op)) {
        for buffer in freed_buffers(ir, op) {
            let base = origins.base(buffer);
            if base.block(ir) == op.block(ir) && is_defined_with(ir, base, EffectKind::Allocate) {
                existing.certain.insert(base);
                continue;
            }
            let is_owned = is_acquired(ir, base)
                || origins.of(buffer).map_or(origins.vaguest(buffer) == Origin::Heap, |listed| {
                    listed.into_iter().all(|origin| is_acquired(ir, origin))
                });
            let only_frees = op.result_count(ir) == 0 && op.own_effects(ir).is_some_and(|all| all.len() == 1);
            if !is_owned || !only_frees {
                let problem = if is_owned { "on only some paths" } else { "that the function may not own" };
                return Err(op.error(ir, format!("frees a buffer {problem}")).help(format!(
                    "remove the free, or mark it and the allocation with `{MANUAL_DEALLOCATION}`"
                )));
            }
            existing.replaced.push(op);
        }
    }
    Ok(existing)
}
