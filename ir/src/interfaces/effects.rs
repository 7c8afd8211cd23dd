//! What ops do to memory.

use irdl_macros::irdl_interface;

use crate::context::TensorType;
use crate::definition::traits::{NoEffects, RecursiveEffects, Symbol};
use crate::definition::{EffectKind, access};
use crate::storage::{Ir, Op, Value, Visit};
use crate::support::List;

/// One thing that an op does to memory.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Effect {
    /// What is done.
    pub kind: EffectKind,
    /// The operand or result whose memory it is done to, or `None` if it could be any memory.
    pub on: Option<Value>,
}

impl Effect {
    /// An effect on the memory of one value.
    pub fn on(kind: EffectKind, value: Value) -> Self {
        Self { kind, on: Some(value) }
    }

    /// An effect on memory that no operand or result stands for.
    pub fn anywhere(kind: EffectKind) -> Self {
        Self { kind, on: None }
    }
}

/// An op whose effects depend on more than its kind. Most ops mark their fields instead, as in
/// `#[irdl(read)] memref: Operand<T>`.
#[irdl_interface]
pub trait MemoryEffects {
    /// All that the op itself does to memory.
    fn memory_effects(self, ir: &Ir) -> List<Effect>;
}

impl Op {
    /// What the op itself does to memory, without the ops in its regions, or `None` if it does not say.
    ///
    /// A field's marked effect does not apply where the field holds a tensor, which is a value.
    pub fn own_effects(self, ir: &Ir) -> Option<List<Effect>> {
        if self.has_trait::<NoEffects>(ir) {
            return Some(List::new());
        }
        if let Some(op) = self.cast::<AnyMemoryEffects>(ir) {
            return Some(op.memory_effects(ir));
        }
        let definition = self.definition(ir);
        let mut effects = List::new();
        let mut is_declared = self.has_trait::<RecursiveEffects>(ir);
        let values_of = [access::operands, access::results];
        for (fields, values) in [definition.operands, definition.results].into_iter().zip(values_of) {
            for (index, field) in fields.iter().enumerate().filter(|(_, field)| !field.effects.is_empty()) {
                is_declared = true;
                for value in values(self, ir, index) {
                    if !value.ty(ir).is::<TensorType>(ir) {
                        effects.extend(field.effects.iter().map(|&kind| Effect::on(kind, value)));
                    }
                }
            }
        }
        if is_declared { Some(effects) } else { None }
    }

    /// Whether all effects of the op, and of the ops that it runs, are known and accepted by `accept`.
    pub fn all_effects(self, ir: &Ir, mut accept: impl FnMut(Op, Effect) -> bool) -> bool {
        if self.is_declared_effectless(ir) {
            return true;
        }
        let mut accepts_own = |op: Op| {
            op.has_trait::<NoEffects>(ir)
                || op.own_effects(ir).is_some_and(|effects| effects.iter().all(|&effect| accept(op, effect)))
        };
        let is_accepted = accepts_own(self);
        if !is_accepted || !self.has_trait::<RecursiveEffects>(ir) {
            return is_accepted;
        }
        let mut walk = self.visits(ir);
        // The first step enters this op, which is accepted already.
        walk.next();
        while let Some(visit) = walk.next() {
            let Visit::Enter(op) = visit else { continue };
            if !accepts_own(op) {
                return false;
            }
            if !op.has_trait::<RecursiveEffects>(ir) {
                walk.skip_regions();
            }
        }
        true
    }

    /// Whether the op, with the ops that it runs, is known to touch no memory.
    #[inline]
    pub fn has_no_effects(self, ir: &Ir) -> bool {
        self.is_declared_effectless(ir) || self.all_effects(ir, |_, _| false)
    }

    #[inline]
    fn is_declared_effectless(self, ir: &Ir) -> bool {
        self.has_trait::<NoEffects>(ir) && !self.has_trait::<RecursiveEffects>(ir)
    }

    /// Whether erasing the op changes nothing: its results are unused, and it matters only through them.
    #[inline]
    pub fn is_dead(self, ir: &Ir) -> bool {
        !self.is_used(ir) && self.is_dead_if_unused(ir)
    }

    /// Whether the op matters only through its results: it only reads, or touches memory that it allocates.
    pub fn is_dead_if_unused(self, ir: &Ir) -> bool {
        let allocates =
            |effect: &Effect| matches!(effect.kind, EffectKind::Allocate | EffectKind::AllocateOnStack);
        let harmless = |op: Op, effect: Effect| {
            let own_allocation =
                |own: List<Effect>| own.iter().any(|other| allocates(other) && other.on == effect.on);
            let is_own_result = effect.on.is_some_and(|value| value.defining_op(ir) == Some(op));
            effect.kind == EffectKind::Read
                || (is_own_result && op.own_effects(ir).is_some_and(own_allocation))
        };
        !self.may_be_terminator(ir) && !self.has_trait::<Symbol>(ir) && self.all_effects(ir, harmless)
    }
}
