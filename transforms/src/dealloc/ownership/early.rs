//! Frees a buffer right after its last use, or else hands its ownership to the heir that shows it.
//!
//! ```text
//! %r, %is_new = scf.if %c { yield %new, %true } else { yield %a, %false }
//! %is_old = bufferization.dealloc (%a) if (%true) retain (%r)
//! %owned = arith.ori %is_new, %is_old                 // from here on, only %r has to be freed
//! ```
//!
//! So a row of conditionals that each may pass on a buffer holds two at a time, and not all to the end of the block.
//!
//! The invariant is that each live name of an allocation which a buffer owns is one of that buffer's
//! [names](super::lives), or of its heirs', where a freed heir stands for its own heirs. So a `dealloc` that retains the
//! unfreed heirs frees nothing that is still needed. Buffers that may own one allocation together are heirs of each other:
//! the results of one op, those that a block starts with, and those that one `dealloc` retains.

use foldhash::{HashMap, HashSet};
use irdl_dialects::bufferization::DeallocOp;
use irdl_ir::Capture;
use irdl_ir::prelude::*;

use super::flags::Flags;
use super::lives::{Life, MOST_HEIRS, lives_in};
use super::state::base_buffer;
use super::{AnyCustomOwnership, DeallocationState, Ownership, buffers, is_manual, is_new_buffer};
use crate::buffer_flow::{Liveness, ViewFlow, is_defined_with};
use crate::dealloc::or;

/// The state of that work in one function.
pub(super) struct EarlyFrees {
    /// The ops that allocate, and those around them. No other op's result can own anything.
    owners: HashSet<Op>,
    /// The buffers that may share an allocation with one that is captured.
    captured: HashSet<Value>,
    /// The rest is about the current block.
    lives: HashMap<Value, Life>,
    /// The buffers that are last used by each op, or by none.
    due: HashMap<Option<Op>, List<Value>>,
    freed: HashSet<Value>,
}

impl EarlyFrees {
    /// `ops` are those of `function`.
    pub fn new(ir: &Ir, function: AnyFunctionLike, ops: &[Op]) -> Self {
        let mut owners = HashSet::default();
        for &op in ops.iter().filter(|&&op| allocates(ir, op)) {
            for owner in std::iter::once(op).chain(op.ancestors(ir)) {
                if owner == *function || !owners.insert(owner) {
                    break;
                }
            }
        }
        Self {
            owners,
            captured: HashSet::default(),
            lives: HashMap::default(),
            due: HashMap::default(),
            freed: HashSet::default(),
        }
    }

    /// Lets all that may share an allocation with a captured buffer live to the end of its block.
    pub fn keep_captured(&mut self, ir: &Ir, captures: &[Capture], flow: &ViewFlow) {
        self.captured = captures.iter().map(|capture| capture.operand.value(ir)).collect();
        let sources = Vec::from_iter(flow.flowing_into(|value| self.captured.contains(&value)));
        self.captured.extend(flow.derived_from_any(&sources));
    }

    pub fn may_own_results(&self, op: Op) -> bool {
        self.owners.contains(&op)
    }

    pub fn enter(&mut self, ir: &Ir, block: Block, live_in: &[Value], liveness: &Liveness, flags: &Flags) {
        let has_heirs = |op: Op| flags.has_results(op) && self.may_own_results(op);
        self.lives = lives_in(ir, block, live_in, liveness, has_heirs);
        self.due = HashMap::default();
        self.freed = HashSet::default();
    }

    pub fn has_freed(&self, buffer: Value) -> bool {
        self.freed.contains(&buffer)
    }

    /// Notes the buffers that the block has `taken` from `op`, or at its start, and frees those that it is then done
    /// with. The insertion point must be right after that place.
    pub fn pass(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        state: &mut DeallocationState,
        op: Option<Op>,
        taken: &[Value],
    ) {
        let is_custom = op.is_some_and(|op| op.is::<AnyCustomOwnership>(rewriter));
        for &buffer in taken {
            let Some(life) = self.lives.get_mut(&buffer) else { continue };
            life.lasts_to_end |= is_custom || self.captured.contains(&buffer);
            life.add_heirs(taken);
            self.due.entry(life.last_use.or(op)).or_default().push(buffer);
        }
        // The later ones go first, since they may be heirs of the earlier ones, which then need not retain them.
        for buffer in self.due.remove(&op).into_iter().flatten().rev() {
            if let Some(heirs) = self.unfreed_heirs(buffer) {
                self.free(rewriter, state, buffer, heirs);
            }
        }
    }

    /// What must be retained when `buffer` is freed, unless it has to stay.
    fn unfreed_heirs(&self, buffer: Value) -> Option<List<Value>> {
        if self.lives[&buffer].lasts_to_end {
            return None;
        }
        let mut seen = vec![buffer];
        let mut pending = self.lives[&buffer].heirs.clone();
        let mut unfreed = List::new();
        while let Some(heir) = pending.pop() {
            if seen.contains(&heir) {
                continue;
            }
            seen.push(heir);
            if self.has_freed(heir) {
                pending.extend(self.lives[&heir].heirs.iter().copied());
            } else {
                unfreed.push(heir);
            }
            if seen.len() > 4 * MOST_HEIRS {
                return None;
            }
        }
        // Two heirs that own one allocation could be returned as they are, and a caller would free it twice.
        let lasting = unfreed.iter().filter(|&heir| self.lives[heir].lasts_to_end).count();
        if unfreed.len() > MOST_HEIRS || lasting > 1 {
            return None;
        }
        Some(unfreed)
    }

    fn free(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        state: &mut DeallocationState,
        buffer: Value,
        heirs: List<Value>,
    ) {
        let Ownership::Unique(is_owned) = state.ownership(rewriter, buffer) else { return };
        let base = base_buffer(rewriter, buffer);
        let free = DeallocOp::builder(&[base], &[is_owned], &heirs).build(rewriter);
        for (&heir, inherits) in heirs.iter().zip(free.updated_conditions(rewriter)) {
            // The flag of a buffer from an earlier block is true already if any other has its allocation.
            if heir.block(rewriter) == free.block(rewriter)
                && let Ownership::Unique(owned) = state.ownership(rewriter, heir)
            {
                let either = or(rewriter, owned, inherits);
                state.set_ownership(heir, Ownership::Unique(either));
            }
            self.lives.entry(heir).or_default().add_heirs(&heirs);
        }
        self.lives.entry(buffer).or_default().heirs = heirs;
        self.freed.insert(buffer);
    }
}

/// Whether `op` may give a buffer that its block has to free.
fn allocates(ir: &Ir, op: Op) -> bool {
    let is_allocated =
        |result: Value| is_new_buffer(ir, op) || is_defined_with(ir, result, EffectKind::Allocate);
    op.is::<AnyCustomOwnership>(ir)
        || (!is_manual(ir, op) && buffers(ir, op.result_values(ir)).into_iter().any(is_allocated))
}
