//! Attributes that hold a short list: arrays, dictionaries and strided layouts.

use super::AttributeData;
use crate::context::view::{attribute_view, project};
use crate::context::{Attribute, Context, FloatAttr, IntegerAttr, StringAttr, Type};
use crate::support::List;

attribute_view! {
    /// `[1, "two", f32]`.
    ArrayAttr, "an array attribute", AttributeData::Array(_)
}

impl ArrayAttr {
    /// An array of any attributes.
    pub fn new(cx: &Context, elements: &[Attribute]) -> Self {
        Self(AttributeData::Array(elements.into()).intern(cx))
    }

    /// The members.
    pub fn elements(self, cx: &Context) -> &[Attribute] {
        project!(self, cx, AttributeData::Array(elements) => elements)
    }
}

attribute_view! {
    /// `{a = 1, b}`, sorted by name.
    DictionaryAttr, "a dictionary", AttributeData::Dictionary(_)
}

impl DictionaryAttr {
    /// A dictionary of entries in any order. Of those with one name, the last wins.
    pub fn new(cx: &Context, entries: impl IntoIterator<Item = (StringAttr, Attribute)>) -> Self {
        let mut entries: List<_> = entries.into_iter().collect();
        if entries.is_empty() {
            return Self::EMPTY;
        }
        // The sort is stable, so after reversing, the last entry of each name is the first, which is kept.
        entries.reverse();
        entries.sort_by_key(|(name, _)| name.as_bytes(cx));
        let mut previous = None;
        entries.retain(|&(name, _)| previous.replace(name) != Some(name));
        Self(AttributeData::Dictionary(entries).intern(cx))
    }

    /// The entries, sorted by name.
    pub fn entries(self, cx: &Context) -> &[(StringAttr, Attribute)] {
        project!(self, cx, AttributeData::Dictionary(entries) => entries)
    }

    /// Whether there is no entry.
    pub fn is_empty(self, _: &Context) -> bool {
        self == Self::EMPTY
    }

    /// The value under a name.
    pub fn get(self, cx: &Context, name: &str) -> Option<Attribute> {
        let entries = self.entries(cx);
        let index = entries.binary_search_by_key(&name.as_bytes(), |(name, _)| name.as_bytes(cx)).ok()?;
        Some(entries[index].1)
    }

    /// The dictionary with one entry added or replaced.
    pub fn with(self, cx: &Context, name: &str, value: impl Into<Attribute>) -> Self {
        Self::new(cx, self.entries(cx).iter().copied().chain([(StringAttr::new(cx, name), value.into())]))
    }

    /// The dictionary without the entry of a name.
    pub fn without(self, cx: &Context, name: &str) -> Self {
        Self::new(cx, self.entries(cx).iter().copied().filter(|(key, _)| key.as_bytes(cx) != name.as_bytes()))
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum ArrayValues {
    /// Integers of up to 64 bits.
    Integers(List<i64>),
    /// Floats and wider integers, which are rare.
    Attributes(List<Attribute>),
}

attribute_view! {
    /// `array<i64: 1, 2, 3>`.
    DenseArrayAttr, "a dense array", AttributeData::DenseArray { .. }
}

impl DenseArrayAttr {
    /// An array of integers, each wrapped to the width of `element`.
    pub fn from_integers(cx: &Context, element: Type, values: &[i64]) -> Self {
        let values = match element.integer_format(cx).filter(|format| format.width <= 64) {
            Some(format) => {
                ArrayValues::Integers(values.iter().map(|&value| format.wrap_i64(value)).collect())
            }
            None => ArrayValues::Attributes(
                values.iter().map(|&value| IntegerAttr::new(cx, element, value).0).collect(),
            ),
        };
        Self::from_values(cx, element, values)
    }

    /// An array of floats, each rounded to `element`.
    pub fn from_floats(cx: &Context, element: Type, values: &[f64]) -> Self {
        let values = values.iter().map(|&value| FloatAttr::new(cx, element, value).0).collect();
        Self::from_values(cx, element, ArrayValues::Attributes(values))
    }

    pub(crate) fn from_values(cx: &Context, element: Type, values: ArrayValues) -> Self {
        Self(AttributeData::DenseArray { element, values }.intern(cx))
    }

    pub(crate) fn values(self, cx: &Context) -> &ArrayValues {
        project!(self, cx, AttributeData::DenseArray { values, .. } => values)
    }

    /// The type of each member.
    pub fn element_type(self, cx: &Context) -> Type {
        project!(self, cx, AttributeData::DenseArray { element, .. } => *element)
    }

    /// The number of members.
    pub fn len(self, cx: &Context) -> usize {
        match self.values(cx) {
            ArrayValues::Integers(values) => values.len(),
            ArrayValues::Attributes(values) => values.len(),
        }
    }

    /// Whether there is no member.
    pub fn is_empty(self, cx: &Context) -> bool {
        self.len(cx) == 0
    }

    /// The members, if they are integers of up to 64 bits. `true` is -1.
    pub fn integers(self, cx: &Context) -> Option<&[i64]> {
        match self.values(cx) {
            ArrayValues::Integers(values) => Some(values),
            ArrayValues::Attributes(_) => None,
        }
    }

    /// The members as the nearest `f64`s, if they are floats.
    pub fn floats(self, cx: &Context) -> Option<List<f64>> {
        match self.values(cx) {
            ArrayValues::Attributes(values) if self.element_type(cx).is_float(cx) => {
                Some(values.iter().map(|&value| FloatAttr(value).as_f64(cx)).collect())
            }
            _ => None,
        }
    }

    /// One member as an integer or float attribute. Panics if `index` is out of range.
    pub fn element(self, cx: &Context, index: usize) -> Attribute {
        match self.values(cx) {
            ArrayValues::Integers(values) => IntegerAttr::new(cx, self.element_type(cx), values[index]).0,
            ArrayValues::Attributes(values) => values[index],
        }
    }
}

attribute_view! {
    /// `strided<[4, 1], offset: ?>`.
    StridedLayoutAttr, "a strided layout", AttributeData::StridedLayout { .. }
}

impl StridedLayoutAttr {
    /// A layout whose numbers count elements, or are [`DYNAMIC`](crate::DYNAMIC).
    pub fn new(cx: &Context, strides: &[i64], offset: i64) -> Self {
        Self(AttributeData::StridedLayout { strides: strides.into(), offset }.intern(cx))
    }

    /// The stride of each dimension.
    pub fn strides(self, cx: &Context) -> &[i64] {
        project!(self, cx, AttributeData::StridedLayout { strides, .. } => strides)
    }

    /// The position of the first element.
    pub fn offset(self, cx: &Context) -> i64 {
        project!(self, cx, AttributeData::StridedLayout { offset, .. } => *offset)
    }
}
