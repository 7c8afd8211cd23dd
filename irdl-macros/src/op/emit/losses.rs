//! Finds out when a format cannot show an op, which is then printed in the generic form.
//!
//! ```text
//! format(("at" $index^ "or" $fallback)? attr-dict)
//! ```
//!
//! An op with a `fallback` and no `index` is valid, but the group is left out. A property there would go to the
//! dictionary. An operand, a result, a region or a successor has no other place, and would be lost. The other way
//! round, a flag is set by reading the part that holds it, so that part cannot be printed for an op without the flag.

use proc_macro2::TokenStream;
use quote::quote;

use super::slots::of_field;
use crate::format::{Element, ElementKind, flatten};
use crate::op::check_directives::in_both_branches;
use crate::op::check_format::Part;
use crate::op::model::{OpModel, Role};
use crate::support::local;

fn fields_in<'a>(elements: impl IntoIterator<Item = &'a Element>) -> Vec<usize> {
    let field =
        |element: &Element| if let ElementKind::Variable(index) = element.kind { Some(index) } else { None };
    flatten(elements).into_iter().filter_map(field).collect()
}

/// The condition that leaving out this `branch` of a group for the `other` loses something, unless it never can.
pub fn of_branch(op: &OpModel, branch: &[Element], other: &[Element]) -> Option<TokenStream> {
    let printer = local("printer");
    let mut seen = fields_in(branch.iter().filter(|element| element.anchor.is_some()));
    for part in in_both_branches(op, branch, other) {
        if let Part::Field(index) | Part::Types(index) = part {
            seen.push(index);
        }
    }
    let mut tests = Vec::new();
    for index in fields_in(branch) {
        if seen.contains(&index) {
            continue;
        }
        seen.push(index);
        let field = &op.fields[index];
        let (_, slot) = of_field(op, field);
        match field.role {
            // These are tied to the anchor, or count as anchors themselves.
            Role::Argument | Role::Mixed => {}
            _ if field.options.implied_type.is_some() => {}
            Role::Operand => tests.push(quote!(#printer.has_operands(#slot))),
            Role::Result => tests.push(quote!(!#printer.field_types(#slot).is_empty())),
            Role::Region => tests.push(quote!(#printer.has_regions(#slot))),
            Role::Successor => tests.push(quote!(!#printer.field_successors(#slot).is_empty())),
            Role::Property | Role::Flag => {}
        }
    }
    if tests.is_empty() { None } else { Some(quote!((#(#tests)||*))) }
}

/// The condition that printing this `part`, a branch or a clause, claims a flag that the op lacks, unless it never can.
pub fn of_flags(op: &OpModel, part: &[Element]) -> Option<TokenStream> {
    let printer = local("printer");
    let mut tests = Vec::new();
    for element in part.iter().filter(|element| element.anchor.is_none()) {
        if let ElementKind::Variable(index) = element.kind
            && op.fields[index].role == Role::Flag
        {
            let slot = op.fields[index].index;
            tests.push(quote!(!#printer.has_property_at(#slot)));
        }
    }
    if tests.is_empty() { None } else { Some(quote!((#(#tests)||*))) }
}
