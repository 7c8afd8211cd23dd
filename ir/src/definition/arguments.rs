//! The named arguments of a region, and how its first block's arguments divide among them.
//!
//! ```text
//! fields:     #[irdl(per = bounds)] indices: Vec<Arg<Index>>    carried: Vec<Arg<AnyType>>
//! arguments:  %i, %j                                            %sum
//! ```
//!
//! No sizes are stored. Each list but the last is tied to a field of the op, and is as long as that. The last list
//! takes what the others leave, so its accessor also works while a rewrite is adding arguments.

use std::ops::Range;

use super::constraints::Rule;
use super::{Multiplicity, access};
use crate::context::{ArrayAttr, Attribute, Context, DenseArrayAttr, Type};
use crate::storage::{Ir, Op, Region, Value};
use crate::support::{List, brief_debug};

/// An `Arg` field: `$name` in a format.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct ArgumentSlot {
    #[doc(hidden)]
    pub region: usize,
    #[doc(hidden)]
    pub index: usize,
}

/// A field of any kind, by its position among those of its kind.
#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FieldSlot {
    Operand(usize),
    Result(usize),
    Property(usize),
    Region(usize),
    Successor(usize),
    Argument(ArgumentSlot),
}

/// The field that `like` or `per` names.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Tie {
    pub name: &'static str,
    pub slot: FieldSlot,
    /// Whether the types are the same, and not only their number.
    pub shares_types: bool,
}

/// One or several arguments of a region's first block.
pub struct ArgumentField {
    /// The field's name.
    pub name: &'static str,
    /// The field's doc comment.
    pub documentation: &'static str,
    /// The field's type, as it was written.
    pub declaration: &'static str,
    /// How many arguments the field holds.
    pub multiplicity: Multiplicity,
    /// The constraint on each argument's type.
    pub rule: Rule,
    #[doc(hidden)]
    pub tie: Option<Tie>,
}

brief_debug!(ArgumentField { name, multiplicity });

impl FieldSlot {
    /// How many items the field has: values, regions, groups of operands, or the elements of a property.
    pub fn count(self, op: Op, ir: &Ir) -> usize {
        match self {
            Self::Operand(field) => match op.definition(ir).operands[field].multiplicity {
                Multiplicity::Nested { .. } => access::nested_uses(op, ir, field).len(),
                _ => access::operand_segments(op, ir).range(field).len(),
            },
            Self::Result(field) => access::result_segments(op, ir).range(field).len(),
            Self::Region(field) => access::region_segments(op, ir).range(field).len(),
            Self::Successor(field) => access::successor_segments(op, ir).range(field).len(),
            Self::Argument(slot) => argument_range(op, ir, slot).1.len(),
            Self::Property(slot) => {
                access::property_or_default(op, ir, slot).map_or(0, |list| list_length(ir, list))
            }
        }
    }

    /// The types of the field's values.
    pub fn types(self, op: Op, ir: &Ir) -> List<Type> {
        let values = match self {
            Self::Operand(field) => access::operands(op, ir, field),
            Self::Result(field) => access::results(op, ir, field),
            Self::Argument(slot) => arguments(op, ir, slot),
            Self::Property(_) | Self::Region(_) | Self::Successor(_) => List::new(),
        };
        values.iter().map(|value| value.ty(ir)).collect()
    }

    /// Whether the field holds anything: a value, a region with a block, or a property other than its default.
    pub fn is_present(self, op: Op, ir: &Ir) -> bool {
        match self {
            Self::Property(slot) => {
                !op.definition(ir).properties[slot].is_implied(op.properties(ir)[slot], ir)
            }
            Self::Region(field) => access::regions(op, ir, field).iter().any(|region| !region.is_empty(ir)),
            _ => self.count(op, ir) > 0,
        }
    }
}

/// The number of elements of an array, dense or not.
pub(crate) fn list_length(cx: &Context, list: Attribute) -> usize {
    match list.cast::<ArrayAttr>(cx) {
        Some(array) => array.elements(cx).len(),
        None => list.cast::<DenseArrayAttr>(cx).map_or(0, |array| array.len(cx)),
    }
}

impl ArgumentField {
    /// How many arguments the field must have, unless any number will do.
    pub(crate) fn needed_count(&self, op: Op, ir: &Ir) -> Option<usize> {
        if self.multiplicity == Multiplicity::One {
            return Some(1);
        }
        self.tie.map(|tie| tie.slot.count(op, ir))
    }
}

/// The region of a field, and the positions of the field's arguments in its first block.
fn argument_range(op: Op, ir: &Ir, slot: ArgumentSlot) -> (Region, Range<usize>) {
    let region = access::single_region(op, ir, slot.region);
    let total = region.entry(ir).map_or(0, |block| block.argument_count(ir));
    let fields = op.definition(ir).regions[slot.region].named_arguments;
    let last_list = fields.iter().rposition(|field| field.multiplicity != Multiplicity::One);
    let mut range = 0..0;
    for (index, field) in fields.iter().enumerate().take(slot.index + 1) {
        let start = range.end;
        let end = if Some(index) == last_list {
            let later_fields = fields.len() - index - 1;
            total.saturating_sub(later_fields)
        } else {
            start + field.needed_count(op, ir).unwrap_or_default()
        };
        range = start..end.clamp(start, total);
    }
    (region, range)
}

/// The arguments of a field.
#[doc(hidden)]
pub fn arguments(op: Op, ir: &Ir, slot: ArgumentSlot) -> List<Value> {
    let (region, range) = argument_range(op, ir, slot);
    let Some(block) = region.entry(ir) else { return List::new() };
    range.map(|index| block.argument(ir, index)).collect()
}
