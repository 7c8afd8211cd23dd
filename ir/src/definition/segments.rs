//! How an op's flat lists of operands, results, regions and successors divide into its fields.
//!
//! An op stores one list of operands. The part that belongs to one field is its *segment*:
//!
//! ```text
//! fields:    source: Operand    sizes: Vec<Operand>    padding: Option<Operand>
//! operands:  %a                 %i, %j                                  operandSegmentSizes = [1, 2, 0]
//! ```
//!
//! If at most one field varies in size, the length of the list decides the segments. Otherwise a property holds their sizes,
//! or the op declares that they are equal. The verifier checks once that the list divides, and accessors rely on that.

use std::ops::Range;

use super::{Multiplicity, RegionField, SuccessorField, ValueField};
use crate::context::attributes::{ArrayValues, AttributeData};
use crate::context::{Attribute, Context, DenseArrayAttr, Type};

/// Where the sizes of the fields come from.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Layout {
    /// Every field holds one item.
    Fixed,
    /// Only the field at this position varies, and has what the others leave.
    OneList(usize),
    /// The fields that vary share equally what the others leave.
    Shared,
    /// The property in this slot holds the sizes.
    Stored(usize),
}

impl Layout {
    /// The positions of a field's items, if they follow from the number of all items and that of the fields.
    #[inline(always)]
    pub(crate) fn plain_range(self, field: usize, field_count: usize, total: usize) -> Option<Range<usize>> {
        match self {
            Self::Fixed => Some(field..field + 1),
            Self::OneList(list) if field < list => Some(field..field + 1),
            Self::OneList(list) => {
                // Each field after this one holds one item, so count from the end.
                let end = (total + field + 1).saturating_sub(field_count);
                Some(if field == list { field..end } else { end.saturating_sub(1)..end })
            }
            Self::Shared | Self::Stored(_) => None,
        }
    }
}

pub(crate) trait Field: 'static {
    fn name(&self) -> &'static str;
    fn multiplicity(&self) -> Multiplicity;
}

macro_rules! fields {
    ($($field:ty),*) => {$(
        impl Field for $field {
            fn name(&self) -> &'static str {
                self.name
            }

            fn multiplicity(&self) -> Multiplicity {
                self.multiplicity
            }
        }
    )*};
}

fields!(ValueField, RegionField, SuccessorField);

pub(crate) fn sizes_attribute(cx: &Context, sizes: impl IntoIterator<Item = usize>) -> Attribute {
    let sizes = ArrayValues::Integers(sizes.into_iter().map(|size| size as i64).collect());
    DenseArrayAttr::from_values(cx, Type::I32, sizes).into()
}

#[inline]
pub(crate) fn stored_sizes(cx: &Context, property: Option<Attribute>) -> &[i64] {
    match property.map(|sizes| sizes.data(cx)) {
        Some(AttributeData::DenseArray { values: ArrayValues::Integers(sizes), .. }) => sizes,
        _ => &[],
    }
}

/// How many of the fields may hold another number of items than one.
fn varying(fields: &[impl Field]) -> usize {
    fields.iter().filter(|field| field.multiplicity() != Multiplicity::One).count()
}

fn shared_range(fields: &[impl Field], total: usize, field: usize) -> Range<usize> {
    let before = varying(&fields[..field]);
    let all = varying(fields);
    let share = (total + all).saturating_sub(fields.len()) / all.max(1);
    let start = field - before + before * share;
    start..start + if fields[field].multiplicity() == Multiplicity::One { 1 } else { share }
}

fn stored_range(cx: &Context, sizes: Option<Attribute>, field: usize) -> Range<usize> {
    let mut start = 0;
    let mut end = 0;
    for &size in stored_sizes(cx, sizes).iter().take(field + 1) {
        start = end;
        end += size as usize;
    }
    start..end
}

/// One of an op's flat lists, with what it takes to divide it.
#[derive(Clone, Copy)]
pub(crate) struct Segments<'a, F: 'static> {
    pub cx: &'a Context,
    pub fields: &'static [F],
    pub layout: Layout,
    pub properties: &'a [Option<Attribute>],
    pub total: usize,
}

impl<'a, F: Field> Segments<'a, F> {
    /// A list of regions or successors, in which at most one field varies.
    pub fn shared(cx: &'a Context, fields: &'static [F], total: usize) -> Self {
        let list = fields.iter().position(|field| field.multiplicity() != Multiplicity::One);
        Self { cx, fields, layout: list.map_or(Layout::Fixed, Layout::OneList), properties: &[], total }
    }

    /// The positions of a field's items. The list must have passed [`Self::check`].
    #[inline(always)]
    pub fn range(&self, field: usize) -> Range<usize> {
        match (self.layout.plain_range(field, self.fields.len(), self.total), self.layout) {
            (Some(range), _) => range,
            (None, Layout::Stored(slot)) => stored_range(self.cx, self.properties[slot], field),
            (None, _) => shared_range(self.fields, self.total, field),
        }
    }

    /// Each field with the positions of its items.
    #[inline]
    pub fn ranges(&self) -> impl Iterator<Item = (&'static F, Range<usize>)> {
        self.fields.iter().enumerate().map(|(index, field)| (field, self.range(index)))
    }

    /// Says why the list cannot be divided, if it cannot. `noun` is "operand", "result" and so on.
    #[inline]
    pub fn check(&self, noun: &str) -> Result<(), String> {
        if self.layout == Layout::Fixed && self.total == self.fields.len() {
            Ok(())
        } else {
            self.check_varying(noun)
        }
    }

    fn check_varying(&self, noun: &str) -> Result<(), String> {
        let total = self.total;
        let varying = varying(self.fields);
        let required = self.fields.len() - varying;
        if let Layout::Stored(slot) = self.layout {
            let sizes = stored_sizes(self.cx, self.properties[slot]);
            if sizes.len() != self.fields.len() {
                return Err(format!(
                    "needs `{noun}SegmentSizes` with {} sizes, as `array<i32: ...>`",
                    self.fields.len()
                ));
            }
            check_sum(sizes, total).map_err(|problem| format!("has `{noun}SegmentSizes` {problem}"))?;
        } else if total < required || (varying == 0 && total > required) {
            let bound = if varying == 0 { "" } else { "at least " };
            let plural = if required == 1 { "" } else { "s" };
            return Err(format!("takes {bound}{required} {noun}{plural}, but has {total}"));
        } else if varying > 1 && !(total - required).is_multiple_of(varying) {
            return Err(format!("has {total} {noun}s, which its {varying} lists of equal size cannot share"));
        }
        for (field, range) in self.ranges() {
            let name = field.name();
            let count = range.len();
            match field.multiplicity() {
                Multiplicity::One if count != 1 => {
                    return Err(format!("takes one {noun} `{name}`, but has {count}"));
                }
                Multiplicity::Optional if count > 1 => {
                    return Err(format!("takes at most one {noun} `{name}`, but has {count}"));
                }
                Multiplicity::Nested { sizes_slot } => {
                    check_sum(stored_sizes(self.cx, self.properties[sizes_slot]), count)
                        .map_err(|problem| format!("has group sizes for `{name}` {problem}"))?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn check_sum(sizes: &[i64], total: usize) -> Result<(), String> {
    if sizes.iter().any(|&size| size < 0) {
        return Err("with a negative size".into());
    }
    match sizes.iter().map(|&size| i128::from(size)).sum::<i128>() {
        sum if sum == total as i128 => Ok(()),
        sum => Err(format!("that add up to {sum}, but there are {total}")),
    }
}
