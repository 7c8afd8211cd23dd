//! The routines behind generated accessors and setters. Fields are given by their position.

use super::inputs::Deferred;
use super::segments::{Layout, Segments, sizes_attribute, stored_sizes};
use crate::constraints::{Constraint, Subject, Term, ValueOf};
use crate::*;

#[inline(always)]
pub(crate) fn operand_segments(op: Op, ir: &Ir) -> Segments<'_, ValueField> {
    let OpDefinition { operands: fields, operand_layout: layout, .. } = *op.definition(ir);
    Segments { cx: ir, fields, layout, properties: op.properties(ir), total: op.operand_count(ir) }
}

#[inline(always)]
pub(crate) fn result_segments(op: Op, ir: &Ir) -> Segments<'_, ValueField> {
    let OpDefinition { results: fields, result_layout: layout, .. } = *op.definition(ir);
    Segments { cx: ir, fields, layout, properties: op.properties(ir), total: op.result_count(ir) }
}

#[inline]
pub(crate) fn region_segments(op: Op, ir: &Ir) -> Segments<'_, RegionField> {
    Segments::shared(ir, op.definition(ir).regions, op.regions(ir).len())
}

pub(crate) fn successor_segments(op: Op, ir: &Ir) -> Segments<'_, SuccessorField> {
    Segments::shared(ir, op.definition(ir).successors, op.successors(ir).len())
}

/// Makes the `fold` of an op with one result answer as any other's does.
pub fn fold_one(op: Op, ir: &Ir, fold: fn(Op, &Ir) -> Option<Folded>) -> Option<List<Folded>> {
    fold(op, ir).map(|folded| [folded].into())
}

/// Which member of its family `op` is.
pub fn member_index(member: &OpDefinition, family: &'static [OpDefinition]) -> usize {
    (std::ptr::from_ref(member).addr() - family.as_ptr().addr()) / size_of::<OpDefinition>()
}

pub fn uses(op: Op, ir: &Ir, field: usize) -> Uses {
    Uses::new(op, operand_segments(op, ir).range(field))
}

pub fn single_use(op: Op, ir: &Ir, field: usize) -> Use {
    Use::new(op, uses(op, ir, field).range().start)
}

pub fn optional_use(op: Op, ir: &Ir, field: usize) -> Option<Use> {
    uses(op, ir, field).next()
}

pub fn nested_uses(op: Op, ir: &Ir, field: usize) -> List<Uses> {
    let Multiplicity::Nested { sizes_slot } = op.definition(ir).operands[field].multiplicity else {
        return [uses(op, ir, field)].into();
    };
    let mut end = uses(op, ir, field).range().start;
    let group = |&size: &i64| {
        end += size as usize;
        Uses::new(op, end - size as usize..end)
    };
    stored_sizes(ir, op.properties(ir)[sizes_slot]).iter().map(group).collect()
}

pub fn single_operand(op: Op, ir: &Ir, field: usize) -> Value {
    op.operand(ir, operand_segments(op, ir).range(field).start)
}

pub fn optional_operand(op: Op, ir: &Ir, field: usize) -> Option<Value> {
    uses(op, ir, field).values(ir).next()
}

pub fn operands(op: Op, ir: &Ir, field: usize) -> List<Value> {
    op.operands_in(ir, operand_segments(op, ir).range(field)).collect()
}

pub fn nested_operands(op: Op, ir: &Ir, field: usize) -> List<List<Value>> {
    nested_uses(op, ir, field).into_iter().map(|group| group.values(ir).collect()).collect()
}

pub fn single_result(op: Op, ir: &Ir, field: usize) -> Value {
    op.result_at(ir, result_segments(op, ir).range(field).start)
}

pub fn optional_result(op: Op, ir: &Ir, field: usize) -> Option<Value> {
    result_segments(op, ir).range(field).next().map(|index| op.result_at(ir, index))
}

pub fn results(op: Op, ir: &Ir, field: usize) -> List<Value> {
    result_segments(op, ir).range(field).map(|index| op.result_at(ir, index)).collect()
}

pub fn single_region(op: Op, ir: &Ir, field: usize) -> Region {
    op.regions(ir)[region_segments(op, ir).range(field).start]
}

pub fn optional_region(op: Op, ir: &Ir, field: usize) -> Option<Region> {
    regions(op, ir, field).pop()
}

pub fn regions(op: Op, ir: &Ir, field: usize) -> List<Region> {
    op.regions(ir)[region_segments(op, ir).range(field)].into()
}

pub fn single_successor(op: Op, ir: &Ir, field: usize) -> Block {
    op.successor(ir, successor_segments(op, ir).range(field).start)
}

pub fn optional_successor(op: Op, ir: &Ir, field: usize) -> Option<Block> {
    successors(op, ir, field).pop()
}

pub fn successors(op: Op, ir: &Ir, field: usize) -> List<Block> {
    successor_segments(op, ir).range(field).map(|index| op.successor(ir, index)).collect()
}

#[cold]
fn unverified(op: Op, ir: &Ir) -> ! {
    panic!("a field of an invalid '{}' is read; `Op::verify_all` says what is wrong with it", op.name(ir))
}

#[inline]
pub fn viewed_type<C: Constraint>(op: Op, ir: &Ir, value: Value) -> ValueOf<C> {
    C::Subject::view(Term::Type(value.ty(ir)), ir).unwrap_or_else(|| unverified(op, ir))
}

#[inline]
pub(crate) fn property_or_default(op: Op, ir: &Ir, slot: usize) -> Option<Attribute> {
    op.properties(ir)[slot].or_else(|| op.definition(ir).properties[slot].default_value(ir))
}

pub fn optional_property<C: Constraint>(op: Op, ir: &Ir, slot: usize) -> Option<ValueOf<C>> {
    let attribute = property_or_default(op, ir, slot)?;
    Some(C::Subject::view(Term::Attribute(attribute), ir).unwrap_or_else(|| unverified(op, ir)))
}

pub fn property<C: Constraint>(op: Op, ir: &Ir, slot: usize) -> ValueOf<C> {
    optional_property::<C>(op, ir, slot).unwrap_or_else(|| unverified(op, ir))
}

pub fn flag(op: Op, ir: &Ir, slot: usize) -> bool {
    op.properties(ir)[slot].is_some()
}

/// The attribute of a property's Rust value.
#[inline]
pub fn to_attribute<C: Constraint>(value: ValueOf<C>, cx: &Context) -> Attribute {
    C::Subject::to_term(value, cx).to_attribute(cx)
}

pub fn set_property(op: Op, rewriter: &mut Rewriter<'_>, slot: usize, value: Deferred) {
    let attribute = value(rewriter);
    rewriter.set_property(op, slot, attribute);
}

pub fn set_flag(op: Op, rewriter: &mut Rewriter<'_>, slot: usize, set: bool) {
    rewriter.set_property(op, slot, set.then_some(Attribute::UNIT));
}

pub fn set_operands(op: Op, rewriter: &mut Rewriter<'_>, field: usize, values: &[Value]) {
    let old = uses(op, rewriter, field);
    if old.len() == values.len() {
        return old.zip(values).for_each(|(operand, &value)| rewriter.set_operand(operand, value));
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

pub fn set_nested_operands(op: Op, rewriter: &mut Rewriter<'_>, field: usize, groups: &[List<Value>]) {
    set_operands(op, rewriter, field, &groups.iter().flatten().copied().collect::<Vec<_>>());
    if let Multiplicity::Nested { sizes_slot } = op.definition(rewriter).operands[field].multiplicity {
        let sizes = sizes_attribute(rewriter, groups.iter().map(|group| group.len()));
        rewriter.set_property(op, sizes_slot, Some(sizes));
    }
}

pub fn set_successors(op: Op, rewriter: &mut Rewriter<'_>, field: usize, blocks: &[Block]) {
    let mut all: Vec<Block> = op.successors(rewriter).collect();
    all.splice(successor_segments(op, rewriter).range(field), blocks.iter().copied());
    rewriter.set_successors(op, &all);
}
