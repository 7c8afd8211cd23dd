//! The constants and functions from which generated code puts an op's definition together.
//!
//! The compiler spends time on every expression that a macro emits. So generated code starts from what most ops and
//! fields have, and states only what differs.

use crate::context::{Attribute, Context};
pub use crate::definition::EMPTY_OP;
use crate::definition::constraints::Rule;
use crate::definition::{EffectKind, Multiplicity, Presence, PropertyField, ValueField};

pub const fn value(
    name: &'static str,
    documentation: &'static str,
    declaration: &'static str,
    multiplicity: Multiplicity,
    rule: Rule,
) -> ValueField {
    ValueField {
        name,
        documentation,
        declaration,
        multiplicity,
        rule,
        effects: &[],
        printed_name: None,
        __non_exhaustive: (),
    }
}

pub const fn with_effects(field: ValueField, effects: &'static [EffectKind]) -> ValueField {
    ValueField { effects, ..field }
}

pub const fn with_printed_name(field: ValueField, name: &'static str) -> ValueField {
    ValueField { printed_name: Some(name), ..field }
}

pub const fn property(
    name: &'static str,
    field_name: &'static str,
    documentation: &'static str,
    declaration: &'static str,
    presence: Presence,
    rule: Rule,
) -> PropertyField {
    PropertyField { field_name, documentation, declaration, ..PropertyField::internal(name, presence, rule) }
}

pub const fn with_aliases(field: PropertyField, aliases: &'static [&'static str]) -> PropertyField {
    PropertyField { aliases, ..field }
}

pub const fn with_default(field: PropertyField, make: fn(&Context) -> Attribute) -> PropertyField {
    PropertyField { default: Some(make), ..field }
}
