//! The description of each field of an op.

use crate::context::{Attribute, Context};
use crate::definition::constraints::{Bindings, RegionRule, Rule, Term};
use crate::support::brief_debug;

/// How many operands, results, regions or successors a field stands for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Multiplicity {
    /// Exactly one.
    One,
    /// One or none.
    Optional,
    /// Any number.
    Variadic,
    /// Any number of groups of any size.
    Nested {
        /// The property that holds the size of each group.
        sizes_slot: usize,
    },
}

/// A way of touching memory.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum EffectKind {
    /// It is read.
    Read,
    /// It is written.
    Write,
    /// It is allocated on the heap, and must be freed.
    Allocate,
    /// It is allocated until the nearest [`AllocationScope`](crate::definition::traits::AllocationScope) ends.
    AllocateOnStack,
    /// It is freed.
    Free,
}

/// An operand or result field.
pub struct ValueField {
    /// The field's name.
    pub name: &'static str,
    /// The field's doc comment.
    pub documentation: &'static str,
    /// The field's type, as it was written.
    pub declaration: &'static str,
    /// How many values the field holds.
    pub multiplicity: Multiplicity,
    /// The constraint on each value's type, or on all their types as a range.
    pub rule: Rule,
    /// What the op does to the memory of these values.
    pub effects: &'static [EffectKind],
    /// The name under which a result is printed.
    pub printed_name: Option<&'static str>,
    /// Only the macros make one, so it may gain fields.
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

brief_debug!(ValueField { name, multiplicity });

/// When a property is there.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Presence {
    /// Always. With a default, it is filled in where it is left out.
    Required,
    /// It may be absent. With a default, its accessor then returns that.
    Optional,
    /// It is a unit attribute, present or not.
    Flag,
    /// Always: it holds sizes of operand or result groups, which the framework keeps right.
    Segments,
}

/// A property: an attribute that is part of the op's declaration.
pub struct PropertyField {
    /// The name in the text.
    pub name: &'static str,
    /// The name of the accessor. It is empty for segment sizes.
    pub field_name: &'static str,
    /// Names from older releases, which the parser also reads.
    pub aliases: &'static [&'static str],
    /// The field's doc comment.
    pub documentation: &'static str,
    /// The field's type, as it was written.
    pub declaration: &'static str,
    /// When the property is there.
    pub presence: Presence,
    /// Makes the default value.
    pub default: Option<fn(&Context) -> Attribute>,
    /// The constraint.
    pub rule: Rule,
    /// Only the macros make one, so it may gain fields.
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

brief_debug!(PropertyField { name, presence });

impl PropertyField {
    pub(crate) const fn internal(name: &'static str, presence: Presence, rule: Rule) -> Self {
        Self {
            __non_exhaustive: (),
            name,
            field_name: "",
            aliases: &[],
            documentation: "",
            declaration: "",
            presence,
            default: None,
            rule,
        }
    }

    #[doc(hidden)]
    pub const fn segments(name: &'static str, aliases: &'static [&'static str]) -> Self {
        Self {
            aliases,
            ..Self::internal(
                name,
                Presence::Segments,
                Rule::of::<crate::definition::constraints::DenseArray<i32>>(),
            )
        }
    }

    /// Whether `value` satisfies the constraint, as far as that can be told without the op's other fields.
    pub fn admits(&self, cx: &Context, value: Attribute) -> bool {
        let mut bindings = Bindings::new(cx);
        (self.rule.bind)(&mut bindings, Term::Attribute(value));
        (self.rule.check)(&bindings, Term::Attribute(value))
    }

    /// Whether `value` says no more than leaving the property out would.
    #[inline]
    pub(crate) fn is_implied(&self, value: Option<Attribute>, cx: &Context) -> bool {
        value.is_none() || value == self.default_value(cx)
    }

    #[inline]
    pub(crate) fn default_value(&self, cx: &Context) -> Option<Attribute> {
        self.default.map(|make| cx.defaults.get(make, cx))
    }
}

/// A region field.
pub struct RegionField {
    /// The field's name.
    pub name: &'static str,
    /// The field's doc comment.
    pub documentation: &'static str,
    /// The field's type, as it was written.
    pub declaration: &'static str,
    /// How many regions the field holds.
    pub multiplicity: Multiplicity,
    /// The constraints on each region.
    pub rules: &'static [RegionRule],
    /// The constraint on the types of the first block's arguments.
    pub arguments: Option<Rule>,
    /// The `Arg` fields, which divide those arguments among them.
    pub named_arguments: &'static [super::ArgumentField],
    /// Only the macros make one, so it may gain fields.
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

brief_debug!(RegionField { name, multiplicity });

impl RegionField {
    pub(crate) fn implicit_terminator(&self) -> Option<&'static crate::definition::OpDefinition> {
        self.rules.iter().find_map(|rule| rule.implicit_terminator).map(|definition| definition())
    }
}

/// A successor field.
pub struct SuccessorField {
    /// The field's name.
    pub name: &'static str,
    /// The field's doc comment.
    pub documentation: &'static str,
    /// The field's type, as it was written.
    pub declaration: &'static str,
    /// How many blocks the field holds.
    pub multiplicity: Multiplicity,
    /// Only the macros make one, so it may gain fields.
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

brief_debug!(SuccessorField { name, multiplicity });
