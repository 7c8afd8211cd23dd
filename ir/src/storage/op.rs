//! Reading an op.

use std::ops::Range;

use super::pool::Run;
use super::unit::{OpData, Unit};
use super::{Block, Ir, Op, Region, Use, Uses, Value};
use crate::context::{Attribute, Diagnostic, DictionaryAttr, Location, StringAttr, Type, dialect_of};
use crate::definition::OpDefinition;
use crate::support::List;

/// A typed handle on an op: one kind of op, a family, an interface, or [`Op`] itself.
#[diagnostic::on_unimplemented(message = "`{Self}` is not an op", note = "declare it with `#[irdl_op]`")]
pub trait OpView: Copy + Into<Op> + 'static {
    /// The handle, if `op` is of this kind.
    #[cfg_attr(debug_assertions, track_caller)]
    fn from_op(op: Op, ir: &Ir) -> Option<Self>;

    /// Whether an op of this kind can be one. Saying no spares a pattern from being tried on each of them.
    fn admits(_definition: &'static OpDefinition) -> bool {
        true
    }
}

impl OpView for Op {
    #[inline]
    fn from_op(op: Op, _: &Ir) -> Option<Self> {
        Some(op)
    }
}

impl Op {
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(super) fn data(self, ir: &Ir) -> (&Unit, &OpData) {
        let unit = ir.unit(self.0.unit());
        (unit, unit.ops.get(self.0))
    }

    /// Whether the op has not been erased. This is the one question that an erased op's handle answers.
    #[inline]
    pub fn is_alive(self, ir: &Ir) -> bool {
        ir.live_unit(self.0.unit()).is_some_and(|unit| unit.ops.holds(self.0))
    }

    /// What `#[irdl_op]` declared about this kind of op. All unregistered ops share one definition.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn definition(self, ir: &Ir) -> &'static OpDefinition {
        self.data(ir).1.definition
    }

    /// The full name, such as `arith.addi`.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn name(self, ir: &Ir) -> &str {
        let definition = self.definition(ir);
        if definition.is_registered() { definition.name } else { self.unregistered_name(ir) }
    }

    #[cold]
    fn unregistered_name(self, ir: &Ir) -> &str {
        let stored = self.properties(ir)[0].and_then(|name| name.cast::<StringAttr>(ir));
        stored.and_then(|name| str::from_utf8(name.as_bytes(ir)).ok()).unwrap_or_default()
    }

    /// The name of the op's dialect.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn dialect(self, ir: &Ir) -> &str {
        dialect_of(self.name(ir))
    }

    /// Whether [`Op::dialect`] is `dialect`. It is quicker than comparing the two.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn is_of_dialect(self, ir: &Ir, dialect: &str) -> bool {
        let name = self.name(ir).as_bytes();
        name.get(dialect.len()) == Some(&b'.')
            && name.iter().zip(dialect.bytes()).all(|(&own, other)| own == other && own != b'.')
    }

    /// Whether a dialect declares the op.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn is_registered(self, ir: &Ir) -> bool {
        self.definition(ir).is_registered()
    }

    /// The op as a typed handle or an interface, if it is one.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn cast<V: OpView>(self, ir: &Ir) -> Option<V> {
        V::from_op(self, ir)
    }

    /// Whether [`Op::cast`] succeeds.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn is<V: OpView>(self, ir: &Ir) -> bool {
        self.cast::<V>(ir).is_some()
    }

    /// Where the op came from.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn location(self, ir: &Ir) -> Location {
        self.data(ir).1.location
    }

    /// An error at this op, whose message opens with the op's name.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn error(self, ir: &Ir, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic::error(format!("'{}' op {}", self.name(ir), message.as_ref())).at(self.location(ir))
    }

    /// The number of operands.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn operand_count(self, ir: &Ir) -> usize {
        self.data(ir).1.operands.len as usize
    }

    /// The operand at `index`, among all of the op's operands.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn operand(self, ir: &Ir, index: usize) -> Value {
        let (unit, op) = self.data(ir);
        unit.value(unit.uses[op.operands.slot(index)].target)
    }

    /// All operands.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn operands(self, ir: &Ir) -> impl ExactSizeIterator<Item = Value> + DoubleEndedIterator + Clone {
        let (unit, op) = self.data(ir);
        unit.uses.run(op.operands).iter().map(|operand| unit.value(operand.target))
    }

    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn operands_in(
        self,
        ir: &Ir,
        range: Range<usize>,
    ) -> impl ExactSizeIterator<Item = Value> + DoubleEndedIterator + Clone {
        let (unit, op) = self.data(ir);
        unit.uses.run(op.operands)[range].iter().map(|operand| unit.value(operand.target))
    }

    /// The types of all operands.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn operand_types(self, ir: &Ir) -> impl ExactSizeIterator<Item = Type> + Clone {
        let (unit, op) = self.data(ir);
        unit.uses.run(op.operands).iter().map(|operand| unit.values[operand.target].ty)
    }

    /// The places of all operands.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn operand_uses(self, ir: &Ir) -> Uses {
        Uses::new(self, 0..self.operand_count(ir))
    }

    /// The number of results.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn result_count(self, ir: &Ir) -> usize {
        self.data(ir).1.results.len as usize
    }

    /// The result at `index`, among all of the op's results.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn result_at(self, ir: &Ir, index: usize) -> Value {
        let (unit, op) = self.data(ir);
        unit.value(op.results.slot(index))
    }

    /// All results.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn result_values(
        self,
        ir: &Ir,
    ) -> impl ExactSizeIterator<Item = Value> + DoubleEndedIterator + Clone {
        let (unit, op) = self.data(ir);
        op.results.slots().map(|slot| unit.value(slot))
    }

    /// The types of all results.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn result_types(self, ir: &Ir) -> impl ExactSizeIterator<Item = Type> + Clone {
        let (unit, op) = self.data(ir);
        op.results.slots().map(|slot| unit.values[slot].ty)
    }

    /// Whether any result is used.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn is_used(self, ir: &Ir) -> bool {
        let (unit, op) = self.data(ir);
        op.results.slots().any(|slot| unit.values[slot].first_use.get().is_some())
    }

    /// The uses of all results.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn result_uses(self, ir: &Ir) -> impl Iterator<Item = Use> {
        self.result_values(ir).flat_map(|result| result.uses(ir))
    }

    /// All regions.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn regions(self, ir: &Ir) -> &[Region] {
        let (unit, op) = self.data(ir);
        unit.region_lists.run(op.regions)
    }

    /// The blocks that the op may branch to.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn successors(self, ir: &Ir) -> impl ExactSizeIterator<Item = Block> + DoubleEndedIterator + Clone {
        let (unit, op) = self.data(ir);
        unit.uses.run(op.successors).iter().map(|successor| unit.block(successor.target))
    }

    /// The successor at `index`, among all of the op's successors.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn successor(self, ir: &Ir, index: usize) -> Block {
        let (unit, op) = self.data(ir);
        unit.block(unit.uses[op.successors.slot(index)].target)
    }

    /// The properties, in the order of [`OpDefinition::properties`].
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn properties(self, ir: &Ir) -> &[Option<Attribute>] {
        let (unit, op) = self.data(ir);
        unit.properties.run(Run { start: op.properties, len: op.definition.properties.len() as u32 })
    }

    /// The attributes that are not part of the op's declaration.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn attributes(self, ir: &Ir) -> DictionaryAttr {
        self.data(ir).1.attributes
    }

    /// The property, or else the attribute, that has this name in the text.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn attribute(self, ir: &Ir, name: &str) -> Option<Attribute> {
        match self.definition(ir).property_slot(name.as_bytes()) {
            Some(slot) => self.properties(ir)[slot],
            None => self.attributes(ir).get(ir, name),
        }
    }

    /// The block that holds the op, unless it is detached.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        let (unit, op) = self.data(ir);
        op.place.parent.get().map(|slot| unit.block(slot))
    }

    /// The region that holds the op's block.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.block(ir)?.region(ir)
    }

    /// The op directly around this one.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        let (unit, op) = self.data(ir);
        unit.regions[unit.blocks[op.place.parent.get()?].place.parent.get()?].owner
    }

    /// The ops around this one, from the inside out.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn ancestors(self, ir: &Ir) -> impl Iterator<Item = Op> {
        std::iter::successors(self.parent(ir), |op| op.parent(ir))
    }

    /// The nearest op of a kind around this one.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn enclosing<V: OpView>(self, ir: &Ir) -> Option<V> {
        self.ancestors(ir).find_map(|op| op.cast(ir))
    }

    /// Whether `other` is this op or stands inside it.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn contains(self, ir: &Ir, other: Op) -> bool {
        other == self || other.ancestors(ir).any(|op| op == self)
    }

    /// This op or the ancestor that stands directly in `region`.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn ancestor_in(self, ir: &Ir, region: Region) -> Option<Op> {
        std::iter::once(self).chain(self.ancestors(ir)).find(|op| op.parent_region(ir) == Some(region))
    }

    /// The op after this one in its block.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn next_op(self, ir: &Ir) -> Option<Op> {
        let (unit, op) = self.data(ir);
        op.place.next.get().map(|slot| unit.op(slot))
    }

    /// The op before this one in its block.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn previous_op(self, ir: &Ir) -> Option<Op> {
        let (unit, op) = self.data(ir);
        op.place.previous.get().map(|slot| unit.op(slot))
    }

    /// Whether both ops are in one block, and this one comes first. O(1).
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn is_before(self, ir: &Ir, other: Op) -> bool {
        let this = self.data(ir).1;
        let that = other.data(ir).1;
        self.0.unit() == other.0.unit()
            && this.place.parent == that.place.parent
            && this.order < that.order
            && this.place.parent.get().is_some()
    }

    /// Which of two ops of one block comes first, for sorting.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn cmp_position(self, ir: &Ir, other: Op) -> std::cmp::Ordering {
        other.is_before(ir, self).cmp(&self.is_before(ir, other))
    }

    /// The operands that `picked` accepts, by their places.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn uses_where(self, ir: &Ir, mut picked: impl FnMut(Type) -> bool) -> List<Use> {
        let types = self.operand_types(ir);
        self.operand_uses(ir).zip(types).filter_map(|(operand, ty)| picked(ty).then_some(operand)).collect()
    }
}
