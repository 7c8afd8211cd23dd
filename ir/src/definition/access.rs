//! Reading an op's fields, which are given by their position in its definition.

use std::ops::Range;

pub use super::arguments::arguments;
use super::segments::{Segments, stored_sizes};
use crate::context::{Attribute, Context};
use crate::definition::constraints::{Constraint, Subject, Term, ValueOf};
use crate::definition::{ArgumentSlot, Multiplicity, OpDefinition, RegionField, SuccessorField, ValueField};
use crate::storage::{Block, Ir, Op, OpView, Region, Use, Uses, Value};
use crate::support::List;

#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn operand_segments(op: Op, ir: &Ir) -> Segments<'_, ValueField> {
    let OpDefinition { operands: fields, operand_layout: layout, .. } = *op.definition(ir);
    Segments { cx: ir, fields, layout, properties: op.properties(ir), total: op.operand_count(ir) }
}

#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn result_segments(op: Op, ir: &Ir) -> Segments<'_, ValueField> {
    let OpDefinition { results: fields, result_layout: layout, .. } = *op.definition(ir);
    Segments { cx: ir, fields, layout, properties: op.properties(ir), total: op.result_count(ir) }
}

#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
fn operand_range(op: Op, ir: &Ir, field: usize) -> Range<usize> {
    let OpDefinition { operands: fields, operand_layout: layout, .. } = *op.definition(ir);
    let range = layout.plain_range(field, fields.len(), op.operand_count(ir));
    range.unwrap_or_else(|| any_range(op, ir, field, operand_segments))
}

#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
fn result_range(op: Op, ir: &Ir, field: usize) -> Range<usize> {
    let OpDefinition { results: fields, result_layout: layout, .. } = *op.definition(ir);
    let range = layout.plain_range(field, fields.len(), op.result_count(ir));
    range.unwrap_or_else(|| any_range(op, ir, field, result_segments))
}

/// The way for all layouts. It is kept out of line, since it would double the cost of the plain ones.
#[inline(never)]
fn any_range(
    op: Op,
    ir: &Ir,
    field: usize,
    segments: fn(Op, &Ir) -> Segments<'_, ValueField>,
) -> Range<usize> {
    segments(op, ir).range(field)
}

#[inline]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn region_segments(op: Op, ir: &Ir) -> Segments<'_, RegionField> {
    Segments::shared(ir, op.definition(ir).regions, op.regions(ir).len())
}

#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn successor_segments(op: Op, ir: &Ir) -> Segments<'_, SuccessorField> {
    Segments::shared(ir, op.definition(ir).successors, op.successors(ir).len())
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn uses(op: Op, ir: &Ir, field: usize) -> Uses {
    Uses::new(op, operand_range(op, ir, field))
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn single_use(op: Op, ir: &Ir, field: usize) -> Use {
    Use::new(op, uses(op, ir, field).range().start)
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn optional_use(op: Op, ir: &Ir, field: usize) -> Option<Use> {
    uses(op, ir, field).next()
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn nested_uses(op: Op, ir: &Ir, field: usize) -> List<Uses> {
    let Multiplicity::Nested { sizes_slot } = op.definition(ir).operands[field].multiplicity else {
        return [uses(op, ir, field)].into();
    };
    let mut groups = List::new();
    let mut start = uses(op, ir, field).range().start;
    for &size in stored_sizes(ir, op.properties(ir)[sizes_slot]) {
        let end = start + size as usize;
        groups.push(Uses::new(op, start..end));
        start = end;
    }
    groups
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn single_operand(op: Op, ir: &Ir, field: usize) -> Value {
    op.operand(ir, operand_range(op, ir, field).start)
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn optional_operand(op: Op, ir: &Ir, field: usize) -> Option<Value> {
    uses(op, ir, field).values(ir).next()
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn operands(op: Op, ir: &Ir, field: usize) -> List<Value> {
    op.operands_in(ir, operand_range(op, ir, field)).collect()
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn nested_operands(op: Op, ir: &Ir, field: usize) -> List<List<Value>> {
    nested_uses(op, ir, field).into_iter().map(|group| group.values(ir).collect()).collect()
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn single_result(op: Op, ir: &Ir, field: usize) -> Value {
    op.result_at(ir, result_range(op, ir, field).start)
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn optional_result(op: Op, ir: &Ir, field: usize) -> Option<Value> {
    result_range(op, ir, field).next().map(|index| op.result_at(ir, index))
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn results(op: Op, ir: &Ir, field: usize) -> List<Value> {
    result_range(op, ir, field).map(|index| op.result_at(ir, index)).collect()
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn single_region(op: Op, ir: &Ir, field: usize) -> Region {
    // Where there is just one field, it has all the regions.
    let is_alone = op.definition(ir).regions.len() == 1;
    op.regions(ir)[if is_alone { 0 } else { region_segments(op, ir).range(field).start }]
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn optional_region(op: Op, ir: &Ir, field: usize) -> Option<Region> {
    regions(op, ir, field).pop()
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn regions(op: Op, ir: &Ir, field: usize) -> List<Region> {
    op.regions(ir)[region_segments(op, ir).range(field)].into()
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn single_successor(op: Op, ir: &Ir, field: usize) -> Block {
    op.successor(ir, successor_segments(op, ir).range(field).start)
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn optional_successor(op: Op, ir: &Ir, field: usize) -> Option<Block> {
    successors(op, ir, field).pop()
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn successors(op: Op, ir: &Ir, field: usize) -> List<Block> {
    successor_segments(op, ir).range(field).map(|index| op.successor(ir, index)).collect()
}

pub fn single_argument(op: Op, ir: &Ir, slot: ArgumentSlot) -> Value {
    arguments(op, ir, slot).pop().unwrap_or_else(|| unverified(op, ir))
}

pub fn optional_block(op: Op, ir: &Ir, field: usize) -> Option<Block> {
    optional_region(op, ir, field)?.entry(ir)
}

pub fn single_block(op: Op, ir: &Ir, field: usize) -> Block {
    single_region(op, ir, field).entry(ir).unwrap_or_else(|| unverified(op, ir))
}

pub fn optional_terminator<T: OpView>(op: Op, ir: &Ir, field: usize) -> Option<T> {
    optional_block(op, ir, field)?.last_op(ir)?.cast(ir)
}

pub fn single_terminator<T: OpView>(op: Op, ir: &Ir, field: usize) -> T {
    let last = single_block(op, ir, field).last_op(ir);
    last.and_then(|last| last.cast(ir)).unwrap_or_else(|| unverified(op, ir))
}

#[cold]
fn unverified(op: Op, ir: &Ir) -> ! {
    panic!("a field of an invalid '{}' is read; `Op::verify_all` says what is wrong with it", op.name(ir))
}

#[inline]
#[cfg_attr(debug_assertions, track_caller)]
pub fn viewed_type<C: Constraint>(op: Op, ir: &Ir, value: Value) -> ValueOf<C> {
    C::Subject::view(Term::Type(value.ty(ir)), ir).unwrap_or_else(|| unverified(op, ir))
}

#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn property_or_default(op: Op, ir: &Ir, slot: usize) -> Option<Attribute> {
    op.properties(ir)[slot].or_else(|| op.definition(ir).properties[slot].default_value(ir))
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn optional_property<C: Constraint>(op: Op, ir: &Ir, slot: usize) -> Option<ValueOf<C>> {
    let attribute = property_or_default(op, ir, slot)?;
    Some(C::Subject::view(Term::Attribute(attribute), ir).unwrap_or_else(|| unverified(op, ir)))
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn property<C: Constraint>(op: Op, ir: &Ir, slot: usize) -> ValueOf<C> {
    optional_property::<C>(op, ir, slot).unwrap_or_else(|| unverified(op, ir))
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn flag(op: Op, ir: &Ir, slot: usize) -> bool {
    op.properties(ir)[slot].is_some()
}

/// The attribute of a property's Rust value.
#[inline]
pub fn to_attribute<C: Constraint>(value: ValueOf<C>, cx: &Context) -> Attribute {
    C::Subject::to_term(value, cx).to_attribute(cx)
}
