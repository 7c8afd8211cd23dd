//! Finds a type or an attribute that `new` made with parameters that are not valid.
//!
//! The parser and `try_new` check what they make. `new` only leaves a note in the context, and each note is checked here
//! once. The program is searched only if one of them fails.

use foldhash::{HashMap, HashSet};

use crate::analysis::SubElement;
use crate::context::{Attribute, Context, Diagnostic, DiagnosticKind, TypeAttr};
use crate::definition::Verified;
use crate::definition::constraints::Term;
use crate::definition::parametric::schema_and_values;
use crate::storage::{Ir, Op};

pub(super) fn verify_parameters(root: Op, ir: &Ir) -> Verified {
    let mut invalid = HashMap::default();
    for (made, maker) in ir.unchecked.entries() {
        let element = unwrapped(made, ir);
        match check(element, ir) {
            Ok(()) => ir.unchecked.accept(made),
            Err(error) => drop(invalid.insert(element, (error, maker))),
        }
    }
    if invalid.is_empty() {
        return Ok(());
    }
    let mut seen = HashSet::default();
    for op in root.walk::<Op>(ir) {
        let mut pending = held_by(op, ir);
        while let Some(element) = pending.pop() {
            if let Some((error, maker)) = invalid.get(&element) {
                let message = format!("holds a type or an attribute that is not valid: {}", error.message());
                let remedy =
                    format!("`new` made it at {maker}; `try_new` would have returned this error there");
                return Err(op.error(ir, message).with_kind(DiagnosticKind::InvalidIr).help(remedy));
            }
            if seen.insert(element) {
                push_parts(element, ir, &mut pending);
            }
        }
    }
    Ok(())
}

fn unwrapped(attribute: Attribute, cx: &Context) -> SubElement {
    match attribute.cast::<TypeAttr>(cx) {
        Some(held) => SubElement::Type(held.value(cx)),
        None => SubElement::Attribute(attribute),
    }
}

fn term_of(element: SubElement) -> Term {
    match element {
        SubElement::Type(ty) => Term::Type(ty),
        SubElement::Attribute(attribute) => Term::Attribute(attribute),
    }
}

fn check(element: SubElement, cx: &Context) -> Result<(), Diagnostic> {
    let term = term_of(element);
    schema_and_values(term, cx).map_or(Ok(()), |(schema, _)| schema.check(term, cx))
}

/// The types of the values that `op` defines, and its properties and attributes.
fn held_by(op: Op, ir: &Ir) -> Vec<SubElement> {
    let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
    let values = blocks.flat_map(|block| block.arguments(ir)).chain(op.result_values(ir));
    let attributes = op.properties(ir).iter().flatten().copied().chain([op.attributes(ir).into()]);
    values.map(|value| SubElement::Type(value.ty(ir))).chain(attributes.map(SubElement::Attribute)).collect()
}

fn push_parts(element: SubElement, cx: &Context, pending: &mut Vec<SubElement>) {
    match schema_and_values(term_of(element), cx) {
        Some((_, values)) => pending.extend(values.iter().flatten().copied().map(SubElement::Attribute)),
        None => pending.extend(element.children(cx).unwrap_or_default()),
    }
}
