//! How an op's flat lists of operands, results, regions and successors divide into its fields.

use std::ops::Range;

use super::{Multiplicity, RegionField, SuccessorField, ValueField};
use crate::{Attribute, Context, DenseArrayAttr, List, Type};

/// Where the sizes of the fields come from.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Layout {
    /// Every field holds one item.
    Fixed,
    /// The fields that vary share equally what the others leave.
    Shared,
    /// The property in this slot holds the sizes.
    Stored(usize),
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
    let sizes: List<i64> = sizes.into_iter().map(|size| size as i64).collect();
    DenseArrayAttr::from_integers(cx, Type::I32, &sizes).into()
}

#[inline]
pub(crate) fn stored_sizes(cx: &Context, property: Option<Attribute>) -> &[i64] {
    property.and_then(|sizes| sizes.cast::<DenseArrayAttr>(cx)?.integers(cx)).unwrap_or_default()
}

fn varying(fields: &[impl Field]) -> usize {
    fields.iter().filter(|field| field.multiplicity() != Multiplicity::One).count()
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
        Self { cx, fields, layout: Layout::Shared, properties: &[], total }
    }

    /// The positions of a field's items. The list must have passed [`Self::check`].
    #[inline]
    pub fn range(&self, field: usize) -> Range<usize> {
        match self.layout {
            Layout::Fixed => field..field + 1,
            Layout::Shared => {
                let (before, all) = (varying(&self.fields[..field]), varying(self.fields));
                let share = (self.total + all).saturating_sub(self.fields.len()) / all.max(1);
                let start = field - before + before * share;
                start..start + if self.fields[field].multiplicity() == Multiplicity::One { 1 } else { share }
            }
            Layout::Stored(slot) => {
                let sizes = stored_sizes(self.cx, self.properties[slot]);
                let start = sizes[..field].iter().sum::<i64>() as usize;
                start..start + sizes[field] as usize
            }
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
        let (total, varying) = (self.total, varying(self.fields));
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
            let (bound, plural) =
                (if varying == 0 { "" } else { "at least " }, if required == 1 { "" } else { "s" });
            return Err(format!("takes {bound}{required} {noun}{plural}, but has {total}"));
        } else if varying > 1 && !(total - required).is_multiple_of(varying) {
            return Err(format!("has {total} {noun}s, which its {varying} lists of equal size cannot share"));
        }
        for (field, range) in self.ranges() {
            let (name, count) = (field.name(), range.len());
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
