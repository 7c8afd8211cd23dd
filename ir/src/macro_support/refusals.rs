//! The compile-time checks that every op needs. Each panics with the text of the compiler's error.
//!
//! A declaration has one constant that calls these in turn, and each call has the span of the token that it may blame.
//! `#[track_caller]` makes the compiler show that call and no line of this file. The first failure ends the constant,
//! so a check may rely on those before it.
//!
//! The conditions and the messages stand here, and not in generated code, so that they are compiled once.

use super::checks::{
    Outline, admits_nothing, all_start_with, bound_by_properties, bound_by_regions, bound_by_values,
    repeats_a_name, uninferred, unmet,
};
use crate::definition::OpDefinition;
use crate::definition::constraints::{Kind, Rule};

/// Panics with the `pieces` in a row, since a constant cannot call `format!`. A very long message is cut short.
#[track_caller]
pub(super) const fn refuse(pieces: &[&str]) -> ! {
    let mut buffer = [0; 4096];
    let mut length = 0;
    let mut index = 0;
    while index < pieces.len() && length + pieces[index].len() <= buffer.len() {
        let piece = pieces[index].as_bytes();
        buffer.split_at_mut(length).1.split_at_mut(piece.len()).0.copy_from_slice(piece);
        length += piece.len();
        index += 1;
    }
    match str::from_utf8(buffer.split_at(length).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => unreachable!(),
    }
}

/// Something must satisfy the `rule` of the field or variable `name`.
#[track_caller]
pub const fn satisfiable(rule: &Rule, name: &str) {
    if admits_nothing(rule) {
        refuse(&[
            "nothing is valid for `",
            name,
            "`, since its constraints exclude each other: `+` and `And` ask for all of them, and `Or<A, B>` for any",
        ]);
    }
}

/// The `rule` of a field must be about one type, or if the field `is_range`, about a list of them.
#[track_caller]
const fn on_types(rule: &Rule, noun: &str, name: &str, is_range: bool) {
    if is_range && !matches!(rule.kind, Kind::TypeRange) {
        refuse(&["`", name, "` needs a constraint on a list of types, such as `TypeRange` or `RangeOf<C>`"]);
    }
    if !is_range && !matches!(rule.kind, Kind::Type) {
        refuse(&[
            "the ",
            noun,
            " `",
            name,
            "` needs a constraint on one type, such as `AnyType`; an attribute goes in a `Prop`, and a list in `Operands` or `Results`",
        ]);
    }
    satisfiable(rule, name);
}

#[track_caller]
pub const fn operand(op: &OpDefinition, index: usize, is_range: bool) {
    let field = &op.operands[index];
    on_types(&field.rule, "operand", field.name, is_range);
}

#[track_caller]
pub const fn result(op: &OpDefinition, index: usize, is_range: bool) {
    let field = &op.results[index];
    on_types(&field.rule, "result", field.name, is_range);
}

#[track_caller]
pub const fn region(op: &OpDefinition, index: usize) {
    let field = &op.regions[index];
    if let Some(rule) = &field.arguments {
        on_types(rule, "region", field.name, true);
    }
}

#[track_caller]
pub const fn argument(op: &OpDefinition, region: usize, index: usize, is_range: bool) {
    let field = &op.regions[region].named_arguments[index];
    on_types(&field.rule, "region argument", field.name, is_range);
}

#[track_caller]
pub const fn property(op: &OpDefinition, slot: usize) {
    let field = &op.properties[slot];
    if !matches!(field.rule.kind, Kind::Attribute) {
        refuse(&[
            "the property `",
            field.field_name,
            "` needs a constraint on an attribute, such as `AnyAttr` or `i64`; `TypeAttrOf<C>` holds a type",
        ]);
    }
    satisfiable(&field.rule, field.field_name);
}

/// If a region's constraint lets the text leave out the terminator, the parser must be able to make it.
#[track_caller]
pub const fn region_constraint(op: &OpDefinition, region: usize, position: usize) {
    if op.regions[region].rules[position].implies_too_little {
        refuse(&[
            "the parser cannot make this terminator where the text leaves it out, since it has a required field: write `EndsWith<...>`, or make that field a `Vec` or an `Option`",
        ]);
    }
}

/// Some field must be sure to bind the variable.
#[track_caller]
pub const fn variable(op: &OpDefinition, index: usize) {
    let is_bound = bound_by_values(op.operands, u128::MAX).contains(index)
        || bound_by_values(op.results, u128::MAX).contains(index)
        || bound_by_properties(op.properties).contains(index)
        || bound_by_regions(op.regions).contains(index);
    if !is_bound {
        refuse(&[
            "no field is sure to bind `",
            op.variables[index],
            "`, as an `Option` or a `Vec` may be empty: use it directly in a required field, or use its base instead",
        ]);
    }
}

/// A field's type must follow from the types that a format spells: those of the fields in the bit sets `operands` and
/// `results`.
#[track_caller]
pub const fn inferred(op: &OpDefinition, operands: u128, results: u128, is_result: bool, index: usize) {
    let fields = [op.operands, op.results];
    let list = is_result as usize;
    if uninferred(fields, op.properties, [operands, results])[list] >> index & 1 == 1 {
        let name = fields[list][index].name;
        refuse(&[
            "the type of `",
            name,
            "` cannot be inferred from the format: add `type($",
            name,
            ")` to it",
        ]);
    }
}

/// The op must meet the requirements of its trait at `position`.
#[track_caller]
pub const fn listed_trait(op: &OpDefinition, position: usize) {
    if let requirements @ [_, ..] = op.traits[position].requires
        && let Some(complaint) = unmet(requirements, &Outline::of(op))
    {
        refuse(&[complaint]);
    }
}

/// As [`listed_trait`], for each member of a family.
#[track_caller]
pub const fn common_trait(mut members: &[OpDefinition], position: usize) {
    while let [member, rest @ ..] = members {
        listed_trait(member, position);
        members = rest;
    }
}

/// An op with successors must be a terminator.
#[track_caller]
pub const fn branch(op: &OpDefinition) {
    if !op.flags.contains(crate::definition::traits::Flags::TERMINATOR) {
        refuse(&["an op with successors ends its block: add `traits(Terminator)`"]);
    }
}

/// The entry of a dialect's list that is at `position` and is `written` so must have names of its own, with the
/// dialect's `prefix`.
#[track_caller]
pub const fn dialect_member(names: &[&[&str]], position: usize, written: &str, prefix: &str) {
    if !all_start_with(names[position], prefix) {
        refuse(&[
            "`",
            written,
            "` belongs to another dialect: list it there, or start its name with \"",
            prefix,
            "\"",
        ]);
    }
    if repeats_a_name(names, position) {
        refuse(&[
            "`",
            written,
            "`, or another member with its name, is already listed: remove or rename one",
        ]);
    }
}
