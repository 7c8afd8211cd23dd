//! Refuses a format whose text would lose a part of the op, or could be read in two ways.

use super::{Element, flatten, shows_types, typed_fields};
use crate::context::{bail, ensure};
use crate::definition::{Multiplicity, OperandSlot, TypeSlot, Verified};
use crate::runtime::{FieldSpec, OpSpec};

pub(super) fn check(elements: &[Element], op: &OpSpec) -> Verified {
    check_each_part_once(elements, op)?;
    check_types_follow(elements, op)?;
    for element in elements {
        match *element {
            Element::Group { ref elements, anchor } => check_group(elements, anchor, op)?,
            Element::Property(index) if !is_one(&op.properties[index]) => {
                bail!("the optional `{}` must stand in an optional group", op.properties[index].name)
            }
            _ => {}
        }
    }
    check_neighbours(elements, &[], op)
}

fn is_one(field: &FieldSpec) -> bool {
    field.multiplicity == Multiplicity::One
}

fn check_each_part_once(elements: &[Element], op: &OpSpec) -> Verified {
    let count = |wanted: Element| flatten(elements).filter(|&element| *element == wanted).count();
    for (index, field) in op.operands.iter().enumerate() {
        ensure!(count(Element::Operand(index)) == 1, "the operand `{}` must be in it once", field.name);
    }
    for (index, field) in op.regions.iter().enumerate() {
        ensure!(count(Element::Region(index)) == 1, "the region `{}` must be in it once", field.name);
    }
    for (index, field) in op.properties.iter().enumerate() {
        ensure!(count(Element::Property(index)) <= 1, "the property `{}` is in it twice", field.name);
    }
    let dictionaries = elements.iter().filter(|element| matches!(element, Element::AttrDict { .. }));
    ensure!(dictionaries.count() == 1, "it must have one `attr-dict`, outside any group");
    for (slot, field) in typed_fields(op) {
        let showing = flatten(elements)
            .flat_map(Element::type_slots)
            .filter(|&it| shows_types(&[Element::Types(it)], slot));
        ensure!(showing.count() <= 1, "the type of `{}` is in it twice", field.name);
    }
    let has_all_results =
        flatten(elements).any(|element| element.type_slots().contains(&TypeSlot::AllResults));
    ensure!(
        !has_all_results || op.results.iter().filter(|field| !is_one(field)).count() <= 1,
        "`results` cannot show how several lists of results divide"
    );
    Ok(())
}

/// Each type that the text lacks must follow from a single one that it has, or from a required property.
fn check_types_follow(elements: &[Element], op: &OpSpec) -> Verified {
    let is_alone = |slot| flatten(elements).any(|element| element.type_slots().contains(&slot));
    let shown = typed_fields(op).filter(|&(slot, _)| is_alone(slot)).map(|(_, field)| field);
    let known: Vec<_> =
        shown.chain(&op.properties).filter(|field| is_one(field)).map(|it| it.constraint).collect();
    for (slot, field) in typed_fields(op).filter(|&(slot, _)| !shows_types(elements, slot)) {
        let has_count = is_one(field) || matches!(slot, TypeSlot::Operand(_));
        let name = &field.name;
        ensure!(
            has_count && op.constraints.determine(known.iter().copied(), &[field.constraint]),
            "the type of `{name}` cannot be inferred: add `type(${name})`"
        );
    }
    Ok(())
}

fn check_group(elements: &[Element], anchor: usize, op: &OpSpec) -> Verified {
    let (field, types) = match elements[anchor] {
        Element::Operand(index) => (&op.operands[index], Some(OperandSlot(index).types())),
        Element::Property(index) => (&op.properties[index], None),
        Element::Types(TypeSlot::Result(index)) => (&op.results[index], None),
        _ => bail!("`^` must follow an operand, a property, or the type of a result"),
    };
    ensure!(!is_one(field), "`{}` is always there, so its group cannot be optional", field.name);
    let belongs = |(position, element): (usize, &Element)| {
        position == anchor
            || matches!(element, Element::Literal(_))
            || Some(element) == types.map(Element::Types).as_ref()
    };
    ensure!(
        elements.iter().enumerate().all(belongs),
        "the group of `{}` may hold only literals, that field and its type",
        field.name
    );
    ensure!(
        anchor == 0 || matches!(elements[0], Element::Literal(_)),
        "the group of `{}` must start with a literal or with that field",
        field.name
    );
    Ok(())
}

/// How many items an element stands for.
fn multiplicity(element: &Element, op: &OpSpec) -> Multiplicity {
    match *element {
        Element::Operand(index) => op.operands[index].multiplicity,
        Element::Types(slot) => typed_fields(op)
            .find(|(own, _)| *own == slot)
            .map_or(Multiplicity::Variadic, |(_, it)| it.multiplicity),
        Element::AttrDict { .. } | Element::Group { .. } => Multiplicity::Optional,
        _ => Multiplicity::One,
    }
}

fn opening(element: &Element) -> &Element {
    match element {
        Element::Group { elements, .. } => &elements[0],
        _ => element,
    }
}

/// Whether the two may start with the same token.
fn start_alike(first: &Element, second: &Element) -> bool {
    let is_literal =
        |element: &Element, texts: &[&str]| matches!(element, Element::Literal(it) if texts.contains(&&**it));
    let one_way = |first: &Element, second: &Element| match first {
        Element::Literal(_) => first == second,
        Element::Operand(_) => matches!(second, Element::Operand(_)),
        Element::AttrDict { has_keyword: true } => is_literal(second, &["attributes"]),
        Element::AttrDict { .. } | Element::Region(_) => {
            is_literal(second, &["{"]) || matches!(second, Element::Region(_))
        }
        Element::Types(_) | Element::FunctionalType(..) => {
            is_literal(second, &["("]) || !second.type_slots().is_empty()
        }
        Element::Property(_) => {
            is_literal(second, &["(", "[", "{", "-"])
                || !matches!(
                    second,
                    Element::Literal(_) | Element::Operand(_) | Element::AttrDict { has_keyword: true }
                )
        }
        Element::Group { .. } => false,
    };
    one_way(first, second) || one_way(second, first)
}

/// Checks each element against all that may come next. `after` is what may follow the last.
fn check_neighbours<'a>(elements: &'a [Element], after: &[&'a Element], op: &OpSpec) -> Verified {
    let mut next = after.to_vec();
    for element in elements.iter().rev() {
        let count = multiplicity(element, op);
        let precedes = |text: &str| next.iter().any(|it| matches!(it, Element::Literal(own) if own == text));
        ensure!(count != Multiplicity::Variadic || !precedes(","), "a list cannot be followed by `,`");
        if let Element::Property(index) = *element {
            let name = &op.properties[index].name;
            ensure!(!precedes(":"), "`{name}` cannot be followed by `:`, which would start its own type");
        }
        if let Element::Group { elements, .. } = element {
            check_neighbours(elements, &next, op)?;
        }
        if count == Multiplicity::One {
            next.clear();
        } else if next.iter().any(|other| start_alike(opening(element), other)) {
            bail!("a part that may be absent starts as the next one does: put a keyword between them");
        }
        next.push(opening(element));
    }
    Ok(())
}
