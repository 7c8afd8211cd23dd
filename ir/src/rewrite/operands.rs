//! Removing operands from an op of any kind.

use crate::definition::access::{nested_uses, operand_segments};
use crate::definition::segments::{Layout, sizes_attribute};
use crate::*;

impl Use {
    /// Whether the operand belongs to a list that can shrink by itself.
    pub fn is_erasable(self, ir: &Ir) -> bool {
        let segments = operand_segments(self.op(), ir);
        let varies = |field: &ValueField| field.multiplicity != Multiplicity::One;
        let is_tied = segments.layout == Layout::Shared
            && segments.fields.iter().filter(|field| varies(field)).count() > 1;
        !is_tied && segments.ranges().any(|(field, range)| varies(field) && range.contains(&self.index()))
    }
}

impl Rewriter<'_> {
    /// Removes the operands whose positions `picked` accepts, and keeps the sizes of segments right. Each
    /// must be [erasable](Use::is_erasable).
    pub fn erase_operands(&mut self, op: impl Into<Op>, picked: impl Fn(usize) -> bool) {
        let op = op.into();
        let segments = operand_segments(op, self);
        let remaining = |range: std::ops::Range<usize>| range.filter(|&index| !picked(index)).count();
        let mut sizes = List::new();
        if let Layout::Stored(slot) = segments.layout {
            sizes.push((slot, sizes_attribute(self, segments.ranges().map(|(_, range)| remaining(range)))));
        }
        for (index, field) in segments.fields.iter().enumerate() {
            if let Multiplicity::Nested { sizes_slot } = field.multiplicity {
                let groups = nested_uses(op, self, index).into_iter().map(|group| remaining(group.range()));
                sizes.push((sizes_slot, sizes_attribute(self, groups)));
            }
        }
        let kept = op.operand_uses(self).filter(|operand| !picked(operand.index()));
        let kept: List<Value> = kept.map(|operand| operand.value(self)).collect();
        self.set_operands(op, &kept);
        sizes.into_iter().for_each(|(slot, sizes)| self.set_property(op, slot, Some(sizes)));
    }
}
