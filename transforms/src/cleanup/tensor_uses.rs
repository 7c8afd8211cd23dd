//! What keeps equal ops on tensors from being merged: a tensor is only a plain value while nobody sees its buffer.

use irdl_ir::prelude::*;

/// What a program does with its tensors, beyond computing with them.
#[derive(Clone, Copy, Default)]
pub(super) struct TensorUses {
    /// Some tensor is freed, or is written through a memref. An equal one must then not share its buffer.
    changes_buffers: bool,
    /// Some tensor shows memory that other ops may write.
    shows_memory: bool,
}

impl TensorUses {
    pub fn of(root: Op, ir: &Ir) -> Self {
        // If the pass does not see the other functions, any callee may free what it is passed.
        let has_unseen_callees = root.parent(ir).is_some();
        let parts =
            ir.map_ops(&root.independent_parts(ir), |part| Self::within(part, has_unseen_callees, ir));
        Self {
            changes_buffers: parts.iter().any(|part| part.changes_buffers),
            shows_memory: parts.iter().any(|part| part.shows_memory),
        }
    }

    fn within(part: Op, has_unseen_callees: bool, ir: &Ir) -> Self {
        let mut uses = Self::default();
        for op in part.walk::<Op>(ir) {
            uses.shows_memory |= op.has_trait::<ViewsMemoryAsTensor>(ir);
            let matters =
                has_unseen_callees || op.has_trait::<FreesTensors>(ir) || buffers(op, ir).next().is_some();
            if !matters || !takes_tensor(op, ir) {
                continue;
            }
            if op.is::<AnyCallLike>(ir) {
                uses.changes_buffers |= has_unseen_callees;
            } else if op.has_trait::<FreesTensors>(ir) {
                uses.changes_buffers = true;
            } else if op.regions(ir).is_empty() && buffers(op, ir).any(|buffer| may_be_written(buffer, ir)) {
                uses.changes_buffers = true;
                uses.shows_memory = true;
            }
        }
        uses
    }

    /// Whether a result of `op` is a tensor that cannot share its buffer with an equal one.
    pub fn needs_own_buffer(self, op: Op, ir: &Ir) -> bool {
        self.changes_buffers
            && !op.has_trait::<ConstantLike>(ir)
            && op.result_types(ir).any(|ty| ty.is::<TensorType>(ir))
    }

    /// Whether `op` may see a store, through a tensor that it uses.
    pub fn may_be_read_from_memory(self, op: Op, ir: &Ir) -> bool {
        self.shows_memory && op.walk::<Op>(ir).any(|inner| takes_tensor(inner, ir))
    }
}

fn takes_tensor(op: Op, ir: &Ir) -> bool {
    op.operand_types(ir).any(|ty| ty.is::<TensorType>(ir))
}

fn buffers(op: Op, ir: &Ir) -> impl Iterator<Item = Value> {
    op.result_values(ir).filter(|result| result.ty(ir).is::<BaseMemRefType>(ir))
}

/// Whether two equal ops give the buffer of a tensor, and one of the buffers may be written. Bufferization gives that
/// one a copy, so the users of the other must not see the write.
pub(super) fn must_keep_buffers_apart(earlier: Op, later: Op, ir: &Ir) -> bool {
    buffers(later, ir).next().is_some()
        && takes_tensor(later, ir)
        && buffers(earlier, ir).chain(buffers(later, ir)).any(|buffer| may_be_written(buffer, ir))
}

/// Whether anything but a read may reach the memory of `buffer`, as far as a few of its uses and its views' tell.
fn may_be_written(buffer: Value, ir: &Ir) -> bool {
    const SEARCH_LIMIT: usize = 64;
    let mut pending = vec![buffer];
    let mut visited = 0;
    while let Some(view) = pending.pop() {
        for user in view.users(ir) {
            visited += 1;
            let Some(effects) = user.own_effects(ir) else { return true };
            let changes =
                |effect: &Effect| effect.kind != EffectKind::Read && effect.on.is_none_or(|on| on == view);
            let hands_on = user.has_trait::<Terminator>(ir) || user.is::<AnyRegionBranch>(ir);
            if visited > SEARCH_LIMIT
                || hands_on
                || effects.iter().any(changes)
                || !user.captures(ir).is_empty()
            {
                return true;
            }
            pending.extend(buffers(user, ir));
        }
    }
    false
}
