//! Whether an op may touch a field.

use irdl_dialects::stencil::{ApplyOp, BufferOp, FieldType};
use irdl_ir::prelude::*;

use crate::buffer_flow::is_buffer;
use crate::buffer_flow::overlap::Overlap;

pub struct Aliasing(Overlap);

impl Aliasing {
    pub fn new(ir: &Ir, root: Op) -> Self {
        let is_memory = |ir: &Ir, value: Value| is_buffer(ir, value) || value.ty(ir).is::<FieldType>(ir);
        let is_private_copy = |ir: &Ir, value: Value| value.defined_by::<BufferOp>(ir).is_some();
        Self(Overlap::new(ir, root, is_memory, is_private_copy))
    }

    /// Whether `op` may change or free `field`.
    pub fn may_change(&self, ir: &Ir, op: Op, field: Value) -> bool {
        self.may_affect(ir, op, field, &[EffectKind::Write, EffectKind::Free])
    }

    /// Whether `op` may read, change or free `field`.
    pub fn may_touch(&self, ir: &Ir, op: Op, field: Value) -> bool {
        self.may_affect(ir, op, field, &[EffectKind::Read, EffectKind::Write, EffectKind::Free])
    }

    fn may_affect(&self, ir: &Ir, op: Op, field: Value, kinds: &[EffectKind]) -> bool {
        let affects = |effect: Effect| {
            kinds.contains(&effect.kind)
                && effect.on.is_none_or(|on| self.0.may_overlap(ir, outside_stencil(ir, on), field))
        };
        match op.cast::<ApplyOp>(ir) {
            // The body is isolated and can only read its fields, so without a memref it need not be searched.
            Some(apply) if !apply.operands(ir).any(|input| is_buffer(ir, input)) => {
                apply.memory_effects(ir).into_iter().any(affects)
            }
            _ => !op.all_effects(ir, |_, effect| !affects(effect)),
        }
    }
}

/// The input of a stencil that `value` stands for in its body, or else `value`.
fn outside_stencil(ir: &Ir, value: Value) -> Value {
    if let Definition::Argument(block, index) = value.definition(ir)
        && let Some(apply) = block.parent(ir).and_then(|parent| parent.cast::<ApplyOp>(ir))
        && let Some(input) = apply.args_uses(ir).get(index)
    {
        return input.value(ir);
    }
    value
}
