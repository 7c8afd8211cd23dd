//! The questions that generated code asks about a definition at compile time.

use crate::definition::constraints::{Admissible, Kind, Rule, Variables};
use crate::definition::traits::Requirement;
use crate::definition::{Multiplicity, OpDefinition, Presence, PropertyField, RegionField, ValueField};

/// The variables that are sure to be bound by the fields whose bit is set in `known`.
pub const fn bound_by_values(fields: &[ValueField], known: u128) -> Variables {
    let mut bound = Variables::NONE;
    let mut index = 0;
    while index < fields.len() {
        let field = &fields[index];
        let always_there =
            matches!(field.multiplicity, Multiplicity::One) || matches!(field.rule.kind, Kind::TypeRange);
        if always_there && known >> index & 1 == 1 {
            bound = bound.union(field.rule.binds);
        }
        index += 1;
    }
    bound
}

/// The variables that the properties are sure to bind.
pub const fn bound_by_properties(fields: &[PropertyField]) -> Variables {
    let mut bound = Variables::NONE;
    let mut index = 0;
    while index < fields.len() {
        if matches!(fields[index].presence, Presence::Required) {
            bound = bound.union(fields[index].rule.binds);
        }
        index += 1;
    }
    bound
}

/// The variables that the arguments of the regions are sure to bind.
pub const fn bound_by_regions(fields: &[RegionField]) -> Variables {
    let mut bound = Variables::NONE;
    let mut index = 0;
    while index < fields.len() {
        if let (Multiplicity::One, Some(rule)) = (fields[index].multiplicity, &fields[index].arguments) {
            bound = bound.union(rule.binds);
        }
        index += 1;
    }
    bound
}

/// Whether the types of a result field, and so their number, follow from these variables.
const fn result_is_inferred(field: &ValueField, bound: Variables) -> bool {
    let count_follows =
        matches!(field.multiplicity, Multiplicity::One) || matches!(field.rule.kind, Kind::TypeRange);
    count_follows && field.rule.infers.holds(bound)
}

/// The operand and the result fields, as bit sets, whose types a format must add to those that are `spelled`.
/// A field whose type would follow from one of these is not among them.
pub const fn uninferred(
    fields: [&[ValueField]; 2],
    properties: &[PropertyField],
    spelled: [u128; 2],
) -> [u128; 2] {
    let mut bound = bound_by_values(fields[0], spelled[0])
        .union(bound_by_values(fields[1], spelled[1]))
        .union(bound_by_properties(properties));
    let mut missing = [0; 2];
    let mut list = 0;
    while list < 2 {
        let mut index = 0;
        while index < fields[list].len() {
            let field = &fields[list][index];
            let is_inferred =
                if list == 0 { field.rule.infers.holds(bound) } else { result_is_inferred(field, bound) };
            if spelled[list] >> index & 1 == 0 && !is_inferred {
                missing[list] |= 1 << index;
                bound = bound.union(bound_by_values(fields[list], 1 << index));
            }
            index += 1;
        }
        list += 1;
    }
    missing
}

/// Whether a builder can infer all result types from the operands and properties.
pub const fn builder_infers(op: &OpDefinition) -> bool {
    let bound = bound_by_values(op.operands, u128::MAX).union(bound_by_properties(op.properties));
    let results = op.results;
    let mut index = 0;
    while index < results.len() && result_is_inferred(&results[index], bound) {
        index += 1;
    }
    index == results.len()
}

/// Whether it is certain that nothing satisfies the rule.
pub const fn admits_nothing(rule: &Rule) -> bool {
    rule.admissible.is_empty()
}

/// Whether it is certain that this integer does not satisfy the rule, although others do.
pub const fn refuses_integer(rule: &Rule, integer: i64) -> bool {
    !rule.admissible.is_empty() && rule.admissible.and(Admissible::exactly(integer)).is_empty()
}

const fn starts_with(text: &str, prefix: &str) -> bool {
    let text = text.as_bytes();
    let prefix = prefix.as_bytes();
    let mut index = 0;
    while index < prefix.len() && index < text.len() && text[index] == prefix[index] {
        index += 1;
    }
    index == prefix.len()
}

/// Whether every name starts with `prefix`.
pub const fn all_start_with(names: &[&str], prefix: &str) -> bool {
    let mut index = 0;
    while index < names.len() && starts_with(names[index], prefix) {
        index += 1;
    }
    index == names.len()
}

pub(super) const fn contains(mut names: &[&str], name: &str) -> bool {
    // The compiler interprets this for each pair of a dialect's names. Patterns cost it less than calls of `len` do.
    let bytes = name.as_bytes();
    let [.., last] = *bytes else { return false };
    while let [other, rest @ ..] = names {
        if let [.., other_last] = *other.as_bytes()
            && other_last == last
            && other.len() == name.len()
            && starts_with(other, name)
        {
            return true;
        }
        names = rest;
    }
    false
}

/// Whether a name of the member at `position` is also a name of an earlier member.
pub const fn repeats_a_name(members: &[&[&str]], position: usize) -> bool {
    let mut earlier = 0;
    while earlier < position {
        let mut index = 0;
        while index < members[position].len() {
            if contains(members[earlier], members[position][index]) {
                return true;
            }
            index += 1;
        }
        earlier += 1;
    }
    false
}

const fn has_effects(fields: &[ValueField]) -> bool {
    let mut index = 0;
    while index < fields.len() && fields[index].effects.is_empty() {
        index += 1;
    }
    index < fields.len()
}

/// What a trait can ask about the fields of the op that lists it.
#[derive(Clone, Copy)]
pub struct Outline<'a> {
    /// The number of operand fields.
    pub operands: usize,
    /// The number of result fields.
    pub results: usize,
    /// The number of region fields.
    pub regions: usize,
    /// Whether a field is marked `read`, `write`, `allocate` or `free`.
    pub has_effects: bool,
    /// Whether the op has a `fold`.
    pub has_fold: bool,
    /// The properties.
    pub properties: Properties<'a>,
}

/// The properties of an op that is compiled, or the names of those of one that is being loaded.
#[derive(Clone, Copy)]
pub enum Properties<'a> {
    Declared(&'a [PropertyField]),
    Named(&'a [&'a str]),
}

impl Outline<'_> {
    pub const fn of(op: &OpDefinition) -> Self {
        Self {
            operands: op.operands.len(),
            results: op.results.len(),
            regions: op.regions.len(),
            has_effects: has_effects(op.operands) || has_effects(op.results),
            has_fold: op.hooks.fold.is_some(),
            properties: Properties::Declared(op.properties),
        }
    }

    /// Whether the op has a property that the text calls `name`.
    const fn has_property(&self, name: &str) -> bool {
        let fields = match self.properties {
            Properties::Declared(fields) => fields,
            Properties::Named(names) => return contains(names, name),
        };
        let mut index = 0;
        while index < fields.len() && !contains(&[fields[index].name], name) {
            index += 1;
        }
        index < fields.len()
    }
}

/// The complaint of the first requirement that the op does not meet.
pub const fn unmet(requirements: &[Requirement], op: &Outline<'_>) -> Option<&'static str> {
    let mut index = 0;
    while index < requirements.len() {
        let (met, complaint) = match requirements[index] {
            Requirement::Operands(least, most, complaint) => {
                (least <= op.operands && op.operands <= most, complaint)
            }
            Requirement::Results(least, most, complaint) => {
                (least <= op.results && op.results <= most, complaint)
            }
            Requirement::Regions(least, most, complaint) => {
                (least <= op.regions && op.regions <= most, complaint)
            }
            Requirement::Property(name, complaint) => (op.has_property(name), complaint),
            Requirement::NoEffects(complaint) => (!op.has_effects, complaint),
            Requirement::Fold(complaint) => (op.has_fold, complaint),
            Requirement::Never(complaint) => (false, complaint),
        };
        if !met {
            return Some(complaint);
        }
        index += 1;
    }
    None
}
