//! The frees that a program has already.

use foldhash::HashSet;
use irdl_ir::prelude::*;

use super::{MANUAL_DEALLOCATION, is_manual};
use crate::buffer_flow::{Origin, Origins, is_buffer, is_defined_with};

pub(super) fn freed_buffers(ir: &Ir, op: Op) -> List<Value> {
    if !op.operands(ir).any(|operand| is_buffer(ir, operand)) || op.is::<super::AnyCustomOwnership>(ir) {
        return List::new();
    }
    let frees = op.own_effects(ir).into_iter().flatten().filter(|effect| effect.kind == EffectKind::Free);
    frees.filter_map(|effect| effect.on).filter(|&value| is_buffer(ir, value)).collect()
}

/// Whether `value` is a buffer that its block has to free: a new one on the heap, or a call's result.
pub(super) fn is_acquired(ir: &Ir, value: Value) -> bool {
    value.defining_op(ir).is_some_and(|op| {
        !is_manual(ir, op) && (op.is::<AnyCallLike>(ir) || is_defined_with(ir, value, EffectKind::Allocate))
    })
}

/// Gives the allocations that `ops` are sure to free, and the frees that must go because they are not sure to
/// run, or to free one allocation. The buffers of those are freed like all others.
pub(super) fn survey(
    ir: &Ir,
    ops: &[Op],
    origins: &Origins,
) -> Result<(HashSet<Value>, Vec<Op>), Diagnostic> {
    let mut unmanaged = HashSet::default();
    let mut needless = Vec::new();
    for &op in ops.iter().filter(|&&op| !is_manual(ir, op)) {
        for buffer in freed_buffers(ir, op) {
            let base = origins.base(buffer);
            if base.block(ir) == op.block(ir) && is_defined_with(ir, base, EffectKind::Allocate) {
                unmanaged.insert(base);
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
            needless.push(op);
        }
    }
    Ok((unmanaged, needless))
}
