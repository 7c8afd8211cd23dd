//! Decides whether a rewrite may make the program read a tensor later than it did.
//!
//! A tensor is a value, so that is usually harmless. But bufferization gives the result of a `to_tensor` no buffer
//! of its own:
//!
//! ```text
//! %now = bufferization.to_tensor %state    // will be %state itself
//! %old = tensor.pad %now low[0] high[0]    // the read, which makes a copy
//! memref.store %x, %state[%i]              // users of %old must not see this
//! ```
//!
//! Replacing `%old` with `%now` would move the read below the store. A `dealloc_tensor` does the same harm.
//!
//! Such a tensor can reach any function through calls, so the whole program is searched once for the two kinds of
//! op. Most programs have neither, and every question is answered at once. In the others, each question follows a
//! bounded number of ops, and the answer is no unless they prove the read safe.

use crate::context::TensorType;
use crate::definition::traits::{AltersNestedOps, Elementwise, FreesTensors, OpTrait, ViewsMemoryAsTensor};
use crate::definition::{EffectKind, Folded};
use crate::interfaces::{AnyCallLike, AnyDestinationStyle, AnyRegionBranch, Effect};
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op, Value};
use crate::support::List;

/// How many ops one question may look at.
const SEARCH_LIMIT: usize = 64;

/// The ways in which the tensors of a program may stop holding their values.
#[derive(Clone, Copy, Default)]
pub(super) struct TensorHazards {
    /// Some tensor shows memory that may be written.
    has_views: bool,
    /// Some tensor is freed.
    has_frees: bool,
}

impl TensorHazards {
    /// What is assumed of a program that was not searched. Only a tensor's own function frees it.
    const UNSEEN: Self = Self { has_views: true, has_frees: false };

    /// The hazards that the ops outside `root` may bring about.
    pub fn assumed_around(root: Op, ir: &Ir) -> Self {
        if root.parent(ir).is_some() { Self::UNSEEN } else { Self::default() }
    }

    /// Adds the hazards that `root` and the ops in it bring about.
    pub fn add_those_in(&mut self, root: Op, ir: &Ir) {
        let may_add_views = !self.has_views && ir.may_find_traits_in(root, ViewsMemoryAsTensor::FLAGS);
        let may_add_frees = !self.has_frees && ir.may_find_traits_in(root, FreesTensors::FLAGS);
        if !may_add_views && !may_add_frees {
            return;
        }
        let search = |part: Op| {
            let mut found = Self::default();
            for op in part.walk::<Op>(ir) {
                found.has_views |= op.has_trait::<ViewsMemoryAsTensor>(ir);
                found.has_frees |= op.has_trait::<FreesTensors>(ir);
            }
            found
        };
        for found in ir.map_ops(&root.independent_parts(ir), search) {
            self.has_views |= found.has_views;
            self.has_frees |= found.has_frees;
        }
    }
}

impl Rewriter<'_> {
    /// Searches `root` for the ops that [`Self::can_read_later`] must know of, and runs `action`.
    ///
    /// A pass that rewrites each function by itself calls this on the module. Otherwise every tensor that comes from
    /// another function is taken to show memory.
    pub fn with_tensor_hazards_of<T>(&mut self, root: Op, action: impl FnOnce(&mut Self) -> T) -> T {
        if self.tensor_hazards.is_some() {
            return action(self);
        }
        let mut hazards = TensorHazards::assumed_around(root, self);
        hazards.add_those_in(root, self);
        self.tensor_hazards = Some(hazards);
        let outcome = action(self);
        self.tensor_hazards = None;
        outcome
    }

    fn hazards(&self) -> TensorHazards {
        self.tensor_hazards.unwrap_or(TensorHazards::UNSEEN)
    }

    /// Whether `value` is sure to keep its contents once bufferized, so that it may stand in for a copy of itself.
    ///
    /// That holds for anything but a tensor that may be freed ([`FreesTensors`]), or that may show memory which
    /// others write ([`ViewsMemoryAsTensor`]).
    pub fn can_read_later(&self, value: Value) -> bool {
        let hazards = self.hazards();
        if !(hazards.has_views || hazards.has_frees) || !is_tensor(value, self) {
            return true;
        }
        !hazards.has_frees && has_own_memory(value, self)
    }

    /// Whether `later` may read `value` in place of `earlier`, which dominates it.
    pub fn can_delay_read(&self, value: Value, earlier: Op, later: Op) -> bool {
        self.can_read_later(value) || keeps_memory_between(earlier, later, self)
    }

    /// Whether `result` of `op` may be replaced with what it folds to.
    pub(super) fn can_fold_to(&self, op: Op, result: Value, folded: Folded) -> bool {
        if !is_tensor(result, self) {
            return true;
        }
        match folded {
            // The memory of a constant cannot be freed.
            Folded::Constant(_) => !self.hazards().has_frees,
            Folded::Value(value) => self.can_read_later(value) || is_view_of(op, value, self),
        }
    }

    /// Whether the patterns of `op` may run. Those of scalar arithmetic know nothing of memory, and on tensors they
    /// would move reads, as from `(t + 1) + 2` to `t + 3`.
    pub(super) fn can_canonicalize(&self, op: Op) -> bool {
        op.result_values(self).all(|result| self.can_read_later(result)) || !op.has_trait::<Elementwise>(self)
    }
}

#[inline]
fn is_tensor(value: Value, ir: &Ir) -> bool {
    value.ty(ir).is::<TensorType>(ir)
}

/// Whether `op`, which folds to `tensor`, shows that tensor's memory anyway, as a cast does.
fn is_view_of(op: Op, tensor: Value, ir: &Ir) -> bool {
    if op.has_trait::<Elementwise>(ir) || op.is::<AnyDestinationStyle>(ir) {
        return false;
    }
    op.operands(ir).all(|operand| operand == tensor || !is_tensor(operand, ir))
}

/// Whether all the memory that `tensor` can show is allocated for tensors in its own function.
fn has_own_memory(tensor: Value, ir: &Ir) -> bool {
    let mut pending = List::from([tensor]);
    for _ in 0..SEARCH_LIMIT {
        let Some(tensor) = pending.pop() else { return true };
        let Some(op) = tensor.defining_op(ir) else { return false };
        let may_give_any_tensor = !op.is_registered(ir)
            || op.has_trait::<ViewsMemoryAsTensor>(ir)
            || op.has_trait::<AltersNestedOps>(ir)
            || op.is::<AnyCallLike>(ir)
            || op.is::<AnyRegionBranch>(ir);
        if may_give_any_tensor || op.operand_count(ir) > SEARCH_LIMIT {
            return false;
        }
        match tensor.tied_destination(ir) {
            Some(destination) => pending.push(destination.value(ir)),
            None => pending.extend(op.operands(ir).filter(|&operand| is_tensor(operand, ir))),
        }
    }
    false
}

/// Whether nothing can write or free memory from the end of `earlier` to the end of `later`.
fn keeps_memory_between(earlier: Op, later: Op, ir: &Ir) -> bool {
    let Some(last) = earlier.parent_region(ir).and_then(|region| later.ancestor_in(ir, region)) else {
        return false;
    };
    let is_harmless = |effect: &Effect| !matches!(effect.kind, EffectKind::Write | EffectKind::Free);
    let mut remaining = SEARCH_LIMIT;
    for between in std::iter::successors(earlier.next_op(ir), |op| op.next_op(ir)) {
        for op in between.walk::<Op>(ir) {
            let keeps_memory = !op.has_trait::<FreesTensors>(ir)
                && op.own_effects(ir).is_some_and(|effects| effects.iter().all(is_harmless));
            if !keeps_memory || remaining == 0 {
                return false;
            }
            remaining -= 1;
        }
        if between == last {
            return true;
        }
    }
    false
}
