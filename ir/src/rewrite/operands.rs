//! Adding operands to, and removing them from, an op of any kind.

use std::ops::Range;

use crate::definition::access::{nested_uses, operand_segments};
use crate::definition::segments::{Layout, sizes_attribute};
use crate::definition::{Multiplicity, ValueField};
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op, Use, Value};
use crate::support::List;

impl Use {
    /// Whether the operand belongs to a list that can shrink by itself.
    pub fn is_erasable(self, ir: &Ir) -> bool {
        let segments = operand_segments(self.op(), ir);
        let varies = |field: &ValueField| field.multiplicity != Multiplicity::One;
        segments.layout != Layout::Shared
            && segments.ranges().any(|(field, range)| varies(field) && range.contains(&self.index()))
    }
}

impl Rewriter<'_> {
    /// Removes the operands whose positions `picked` accepts, and keeps the sizes of segments right. Each
    /// must be [erasable](Use::is_erasable).
    pub fn erase_operands(&mut self, op: impl Into<Op>, picked: impl Fn(usize) -> bool) {
        let op = op.into();
        let kept = op.operand_uses(self).filter(|operand| !picked(operand.index()));
        let kept: List<Value> = kept.map(|operand| operand.value(self)).collect();
        self.resize_operands(op, &kept, |range| range.filter(|&index| !picked(index)).count());
    }

    /// Adds operands to the list that `last` is in, right after it, and keeps the sizes of segments right.
    pub fn insert_operands_after(&mut self, last: Use, values: &[Value]) {
        let mut all: Vec<Value> = last.op().operands(self).collect();
        all.splice(last.index() + 1..last.index() + 1, values.iter().copied());
        let added = |range: &Range<usize>| if range.contains(&last.index()) { values.len() } else { 0 };
        self.resize_operands(last.op(), &all, |range| range.len() + added(&range));
    }

    /// Replaces each operand with a list of values, and keeps the sizes of segments right.
    pub(super) fn spread_operands(&mut self, op: Op, lists: &[List<Value>]) {
        let mut starts = vec![0];
        let mut all = Vec::new();
        for list in lists {
            all.extend_from_slice(list);
            starts.push(all.len());
        }
        self.resize_operands(op, &all, |range| starts[range.end] - starts[range.start]);
    }

    /// Sets all operands. `size` gives the new length of the list that had the given positions.
    fn resize_operands(&mut self, op: Op, operands: &[Value], size: impl Fn(Range<usize>) -> usize) {
        let segments = operand_segments(op, self);
        let mut sizes = List::new();
        if let Layout::Stored(slot) = segments.layout {
            sizes.push((slot, sizes_attribute(self, segments.ranges().map(|(_, range)| size(range)))));
        }
        for (index, field) in segments.fields.iter().enumerate() {
            if let Multiplicity::Nested { sizes_slot } = field.multiplicity {
                let groups = nested_uses(op, self, index).into_iter().map(|group| size(group.range()));
                sizes.push((sizes_slot, sizes_attribute(self, groups)));
            }
        }
        self.set_operands(op, operands);
        sizes.into_iter().for_each(|(slot, sizes)| self.set_property(op, slot, Some(sizes)));
    }
}
