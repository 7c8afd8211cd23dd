//! Writing each kind of field. Generated printers are straight calls to these.

use std::borrow::Cow;

use super::{OpPrinter, RegionStyle};
use crate::context::{Attribute, Type};
use crate::definition::constraints::{Constraint, Term, ValueOf};
use crate::definition::{
    Multiplicity, OperandSlot, Presence, PropertySlot, RegionSlot, Spelled, SuccessorSlot, TypeSlot, access,
};
use crate::storage::{Block, Ir, Op, Region, Uses, Value};
use crate::support::List;

/// A name and a value in a dictionary.
type Entry<'a> = (Cow<'a, str>, Attribute);

impl<'a> OpPrinter<'a> {
    /// The values of an operand field.
    #[inline]
    pub fn operand_values(&self, slot: OperandSlot) -> List<Value> {
        self.operand_uses(slot).values(self.ir).collect()
    }

    /// Whether an operand field has anything to show, be it only an empty group.
    pub fn has_operands(&self, slot: OperandSlot) -> bool {
        if self.is_nested(slot) {
            !self.operand_groups(slot).is_empty()
        } else {
            !self.operand_uses(slot).is_empty()
        }
    }

    /// Whether the types of a field have anything to show, be it only an empty group.
    #[doc(hidden)]
    pub fn has_types(&self, slot: TypeSlot) -> bool {
        match slot {
            TypeSlot::Operand(operand) => self.has_operands(operand),
            _ => !self.field_types(slot).is_empty(),
        }
    }

    /// The groups of an operand field that is a list of lists.
    pub fn operand_groups(&self, slot: OperandSlot) -> List<List<Value>> {
        access::nested_operands(self.op, self.ir, slot.0)
    }

    fn is_nested(&self, slot: OperandSlot) -> bool {
        let field = self.op.definition(self.ir).operands.get(slot.0);
        field.is_some_and(|field| matches!(field.multiplicity, Multiplicity::Nested { .. }))
    }

    fn groups(&mut self, slot: OperandSlot, write: fn(&mut Self, List<Value>)) {
        self.separated(self.operand_groups(slot), |printer, group| {
            printer.write("(");
            write(printer, group);
            printer.write(")");
        });
    }

    /// Writes an operand field, as `$name` does in a format.
    pub fn operands(&mut self, slot: OperandSlot) {
        if self.is_surveying() {
            return;
        }
        if self.is_nested(slot) {
            self.groups(slot, Self::values);
        } else {
            self.values(self.operand_uses(slot).values(self.ir));
        }
    }

    #[inline]
    fn operand_uses(&self, slot: OperandSlot) -> Uses {
        match slot {
            OperandSlot::ALL => self.op.operand_uses(self.ir),
            _ => access::uses(self.op, self.ir, slot.0),
        }
    }

    /// The types of a field.
    #[inline]
    pub fn field_types(&self, slot: TypeSlot) -> List<Type> {
        let op = self.op;
        let ir = self.ir;
        match slot {
            TypeSlot::Operand(operand) => self.operand_uses(operand).types(ir),
            TypeSlot::Result(field) => access::result_segments(op, ir)
                .range(field)
                .map(|index| op.result_at(ir, index).ty(ir))
                .collect(),
            TypeSlot::AllResults => op.result_types(ir).collect(),
        }
    }

    /// Writes the types of a field, as `type($name)` does in a format.
    pub fn types_of(&mut self, slot: TypeSlot) {
        let definition = self.op.definition(self.ir);
        let field = match slot {
            TypeSlot::Operand(operand) => definition.operands.get(operand.0),
            TypeSlot::Result(index) => definition.results.get(index),
            TypeSlot::AllResults => None,
        };
        match field.filter(|field| field.multiplicity == Multiplicity::One) {
            Some(field) => (field.rule.print)(Term::Type(self.field_types(slot)[0]), self),
            None => self.qualified_types_of(slot),
        }
    }

    /// As [`Self::types_of`], but a dialect's type keeps its `!dialect.name`.
    pub fn qualified_types_of(&mut self, slot: TypeSlot) {
        match slot {
            TypeSlot::Operand(operand) if self.is_nested(operand) => self.groups(operand, Self::value_types),
            _ => self.printer.types(self.field_types(slot)),
        }
    }

    /// Writes `(inputs) -> results`, as `functional-type(...)` does in a format.
    pub fn functional_type(&mut self, inputs: TypeSlot, results: TypeSlot) {
        self.printer.function_type(&self.field_types(inputs), &self.field_types(results));
    }

    /// The value of a property, or its default.
    pub fn get<C: Constraint>(&self, slot: PropertySlot<C>) -> Option<ValueOf<C>> {
        access::optional_property::<C>(self.op, self.ir, slot.0)
    }

    /// Writes a property, as `$name` does in a format.
    pub fn property<C>(&mut self, slot: PropertySlot<C>) {
        self.property_at(slot.0, false);
    }

    #[doc(hidden)]
    pub fn property_at(&mut self, slot: usize, is_qualified: bool) {
        match access::property_or_default(self.op, self.ir, slot) {
            Some(value) if is_qualified => self.attribute(value),
            Some(value) => {
                (self.op.definition(self.ir).properties[slot].rule.print)(Term::Attribute(value), self)
            }
            None => {}
        }
    }

    /// Whether a property is there, and differs from its default.
    #[doc(hidden)]
    #[inline]
    pub fn has_property_at(&self, slot: usize) -> bool {
        !self.op.definition(self.ir).properties[slot].is_implied(self.op.properties(self.ir)[slot], self.ir)
    }

    pub(super) fn present_properties(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let fields = self.op.definition(self.ir).properties.iter().zip(self.op.properties(self.ir));
        fields.filter_map(|(field, value)| Some((field.name.into(), (*value)?)))
    }

    pub(super) fn other_attributes(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let ir = self.ir;
        self.op.attributes(ir).entries(ir).iter().map(move |&(name, value)| (name.as_str(ir), value))
    }

    /// The properties that the text has yet to show. Segment sizes follow from the text of the operands,
    /// unless the highest bit of `spelled` says that they do not.
    #[inline]
    fn unspelled(&self, spelled: Spelled) -> impl Iterator<Item = Entry<'a>> {
        let fields = self.op.definition(self.ir).properties;
        let follows =
            move |slot: usize| fields[slot].presence == Presence::Segments && !spelled.contains(127);
        let is_shown =
            move |&slot: &usize| !spelled.contains(slot) && !follows(slot) && self.has_property_at(slot);
        (0..fields.len())
            .filter(is_shown)
            .filter_map(|slot| Some((fields[slot].name.into(), self.op.properties(self.ir)[slot]?)))
    }

    /// Writes the entries in order of their names, between `open` and `close`, unless there is none.
    pub(super) fn entries(&mut self, open: &str, mut entries: List<Entry<'a>>, close: &str) {
        if !entries.is_empty() {
            entries.sort_by(|left, right| left.0.cmp(&right.0));
            self.write(open);
            self.printer.separated(entries, |printer, (name, value)| printer.named_attribute(&name, value));
            self.write(close);
        }
    }

    /// The entries of the op's attribute dictionary: its attributes, and those properties that are not
    /// `spelled` elsewhere and differ from their defaults. They are sorted by name.
    pub fn attr_dict_entries(&self, spelled: impl Into<Spelled>) -> List<(Cow<'a, str>, Attribute)> {
        let mut entries: List<_> = self.unspelled(spelled.into()).collect();
        entries.extend(self.other_attributes());
        entries.sort_by(|left, right| left.0.cmp(&right.0));
        entries
    }

    /// Writes ` {name = value, ...}` with the [`Self::attr_dict_entries`], unless there is none.
    pub fn attr_dict(&mut self, spelled: impl Into<Spelled>) {
        let spelled = spelled.into();
        if !self.op.attributes(self.ir).is_empty(self.ir) || self.unspelled(spelled).next().is_some() {
            self.entries(" {", self.attr_dict_entries(spelled), "}");
        }
    }

    /// As [`Self::attr_dict`], with a keyword before the brace.
    pub fn attr_dict_after(&mut self, keyword: &str, spelled: impl Into<Spelled>) {
        let entries = self.attr_dict_entries(spelled);
        if !entries.is_empty() {
            write!(self, " {keyword}");
            self.entries(" {", entries, "}");
        }
    }

    /// Writes ` <{name = value, ...}>` with the properties that are not `spelled` elsewhere, if there is any.
    pub fn prop_dict(&mut self, spelled: impl Into<Spelled>) {
        self.entries(" <{", self.unspelled(spelled.into()).collect(), "}>");
    }

    /// The regions of a field.
    pub fn field_regions(&self, slot: RegionSlot) -> List<Region> {
        match slot {
            RegionSlot::ALL => self.op.regions(self.ir).into(),
            _ => access::regions(self.op, self.ir, slot.0),
        }
    }

    /// Whether a field has a region to show: a required one must have a block.
    #[doc(hidden)]
    pub fn has_regions(&self, slot: RegionSlot) -> bool {
        let field = self.op.definition(self.ir).regions.get(slot.0);
        let is_required = field.is_some_and(|field| field.multiplicity == Multiplicity::One);
        self.field_regions(slot).first().is_some_and(|region| !is_required || !region.is_empty(self.ir))
    }

    /// Writes a region field, as `$name` does in a format.
    pub fn regions(&mut self, slot: RegionSlot) {
        self.regions_in(slot, RegionStyle::FULL);
    }

    /// Writes a region field in a style, without an implicit terminator that the parser would build just so.
    pub fn regions_in(&mut self, slot: RegionSlot, style: RegionStyle) {
        let op = self.op;
        let ir = self.ir;
        let segments = access::region_segments(op, ir);
        let picked = if slot == RegionSlot::ALL { 0..segments.fields.len() } else { slot.0..slot.0 + 1 };
        let regions = picked.flat_map(|index| {
            op.regions(ir)[segments.range(index)].iter().map(move |&region| (&segments.fields[index], region))
        });
        self.separated(regions, |printer, (field, region)| {
            let terminator = region.entry(ir).and_then(|block| block.last_op(ir));
            let is_implicit =
                field.implicit_terminator().is_some() && terminator.is_some_and(|op| is_bare(ir, op));
            printer.region(region, style.with_terminator(style.terminator && !is_implicit));
        });
    }

    /// The blocks of a successor field.
    pub fn field_successors(&self, slot: SuccessorSlot) -> List<Block> {
        match slot {
            SuccessorSlot::ALL => self.op.successors(self.ir).collect(),
            _ => access::successors(self.op, self.ir, slot.0),
        }
    }

    /// Writes a successor field, as `$name` does in a format.
    pub fn successors(&mut self, slot: SuccessorSlot) {
        self.separated(self.field_successors(slot), Self::block_name);
    }
}

/// Whether `op` has no operands, results, attributes or nested ops, and each property has its default value.
fn is_bare(ir: &Ir, op: Op) -> bool {
    let mut properties = op.definition(ir).properties.iter().zip(op.properties(ir));
    op.operand_count(ir) + op.result_count(ir) == 0
        && op.attributes(ir).is_empty(ir)
        && op.regions(ir).iter().all(|region| region.ops(ir).next().is_none())
        && properties.all(|(field, &value)| field.is_implied(value, ir))
}
