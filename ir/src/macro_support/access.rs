//! The routines behind generated accessors and setters. Fields are given by their position.

use crate::context::{Attribute, Context};
pub use crate::definition::access::*;
use crate::definition::constraints::{Bindings, DenseArray, Rule, Term};
use crate::definition::segments::{Layout, sizes_attribute};
use crate::definition::{Folded, Multiplicity, OpDefinition};
use crate::rewrite::builder::Deferred;
use crate::rewrite::{Mixed, Rewriter};
use crate::storage::{Block, Ir, Op, Use, Value};
use crate::support::List;

/// Makes the `fold` of an op with one result answer as any other's does.
#[inline]
pub fn fold_one(op: Op, ir: &Ir, fold: fn(Op, &Ir) -> Option<Folded>) -> Option<List<Folded>> {
    fold(op, ir).map(List::single)
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn operand_at(op: Op, ir: &Ir, position: usize) -> Value {
    op.operand(ir, position)
}

pub fn use_at(op: Op, _: &Ir, position: usize) -> Use {
    Use::new(op, position)
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn result_at(op: Op, ir: &Ir, position: usize) -> Value {
    op.result_at(ir, position)
}

/// Which member of its family `op` is.
pub fn member_index(member: &OpDefinition, family: &'static [OpDefinition]) -> usize {
    (std::ptr::from_ref(member).addr() - family.as_ptr().addr()) / size_of::<OpDefinition>()
}

/// The default `value` of a property, which must satisfy its `rule`. A context asks for a default only once.
#[track_caller]
pub fn checked_default(value: Attribute, rule: &Rule, field: &str, cx: &Context) -> Attribute {
    let bindings = Bindings::new(cx);
    let term = Term::Attribute(value);
    assert!(
        (rule.check)(&bindings, term),
        "the default of `{field}` {}: change the default, or the field's constraint",
        rule.complaint(&bindings, term)
    );
    value
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn set_property(op: Op, rewriter: &mut Rewriter<'_>, slot: usize, value: Deferred) {
    let attribute = value(rewriter);
    rewriter.set_property(op, slot, attribute);
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn set_flag(op: Op, rewriter: &mut Rewriter<'_>, slot: usize, set: bool) {
    rewriter.set_property(op, slot, set.then_some(Attribute::UNIT));
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn set_operands(op: Op, rewriter: &mut Rewriter<'_>, field: usize, values: &[Value]) {
    let old = uses(op, rewriter, field);
    if old.len() == values.len() {
        for (operand, &value) in old.zip(values) {
            rewriter.set_operand(operand, value);
        }
        return;
    }
    let segments = operand_segments(op, rewriter);
    if let Layout::Stored(slot) = segments.layout {
        let size = |(index, (_, range)): (usize, (_, std::ops::Range<usize>))| {
            if index == field { values.len() } else { range.len() }
        };
        let sizes = sizes_attribute(rewriter, segments.ranges().enumerate().map(size));
        rewriter.set_property(op, slot, Some(sizes));
    }
    let mut all: Vec<Value> = op.operands(rewriter).collect();
    all.splice(old.range(), values.iter().copied());
    rewriter.set_operands(op, &all);
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn set_nested_operands(op: Op, rewriter: &mut Rewriter<'_>, field: usize, groups: &[List<Value>]) {
    set_operands(op, rewriter, field, &groups.iter().flatten().copied().collect::<Vec<_>>());
    if let Multiplicity::Nested { sizes_slot } = op.definition(rewriter).operands[field].multiplicity {
        let sizes = sizes_attribute(rewriter, groups.iter().map(|group| group.len()));
        rewriter.set_property(op, sizes_slot, Some(sizes));
    }
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn set_successors(op: Op, rewriter: &mut Rewriter<'_>, field: usize, blocks: &[Block]) {
    let mut all: Vec<Block> = op.successors(rewriter).collect();
    all.splice(successor_segments(op, rewriter).range(field), blocks.iter().copied());
    rewriter.set_successors(op, &all);
}

pub fn mixed_list(op: Op, ir: &Ir, values: usize, numbers: usize) -> List<Mixed> {
    Mixed::join(&property::<DenseArray<i64>>(op, ir, numbers), &operands(op, ir, values))
}

pub fn set_mixed_list(op: Op, rewriter: &mut Rewriter<'_>, values: usize, numbers: usize, items: &[Mixed]) {
    let (statics, dynamics) = Mixed::split(items);
    let statics = to_attribute::<DenseArray<i64>>(statics, rewriter);
    rewriter.set_property(op, numbers, Some(statics));
    set_operands(op, rewriter, values, &dynamics);
}
