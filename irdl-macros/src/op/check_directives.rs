//! Whether a format can read back its region arguments, its mixed lists, and the directives on several fields.

use super::check_format::{Part, all_parts, parts};
use super::model::{Count, Field, Format, OpModel, Role};
use crate::errors::Errors;
use crate::format::{Directive, Element, ElementKind, first_read, flatten};

/// The field that `element` names, if it is a variable.
pub fn field_of<'a>(op: &'a OpModel, element: &Element) -> Option<&'a Field> {
    if let ElementKind::Variable(index) = element.kind { Some(&op.fields[index]) } else { None }
}

/// The two words of an `either`, if they are keywords. The first may be empty.
pub fn either_words(arguments: &[Element]) -> Option<[&str; 2]> {
    let no = match &arguments[1].kind {
        ElementKind::Literal(word) if crate::support::is_keyword(word) => word,
        ElementKind::Whitespace("") => "",
        _ => return None,
    };
    match &arguments[2].kind {
        ElementKind::Literal(yes) if crate::support::is_keyword(yes) && yes != no => Some([no, yes]),
        _ => None,
    }
}

/// The words of these elements, if all are keywords.
pub fn keywords(elements: &[Element]) -> Option<Vec<&str>> {
    let mut words = Vec::new();
    for element in elements {
        match &element.kind {
            ElementKind::Literal(word) if crate::support::is_keyword(word) => words.push(word.as_str()),
            _ => return None,
        }
    }
    Some(words)
}

/// What is wrong with the arguments of one of the directives that this file is about.
pub fn misuse(op: &OpModel, element: &Element, is_in_custom: bool) -> Option<String> {
    if is_in_custom && field_of(op, element).is_some_and(|field| field.role == Role::Mixed) {
        return Some(
            "a `custom` directive takes the operands and the property of a mixed list: name each".into(),
        );
    }
    let ElementKind::Directive(directive, arguments) = &element.kind else { return None };
    let is = |position: usize, role: Role, counts: &[Count]| {
        field_of(op, &arguments[position])
            .is_some_and(|field| field.role == role && counts.contains(&field.count))
    };
    let flat = [Count::One, Count::Optional, Count::Variadic];
    let (fits, usage) = match directive {
        Directive::Assign => {
            let names = field_of(op, &arguments[0]).filter(|field| field.role == Role::Argument);
            let values = field_of(op, &arguments[1]).filter(|field| field.role == Role::Operand);
            let Some((names, values)) = names.zip(values) else {
                return Some("`$arguments = $operands` pairs an `Arg` field with operands; an `=` of the text stands in quotes".into());
            };
            let is_tied = op.tie_of(names).is_some_and(|tie| tie.ident == values.ident);
            if names.count != values.count || (names.count == Count::Variadic && !is_tied) {
                return Some(format!(
                    "each argument is paired with an operand: mark `{}` with `#[irdl(like = {})]`",
                    names.name(),
                    values.name()
                ));
            }
            (true, "")
        }
        Directive::Typed if arguments[0].is_directive(Directive::Assign) => {
            return misuse(op, &arguments[0], is_in_custom);
        }
        Directive::Typed => (
            is(0, Role::Argument, &flat) || is(0, Role::Operand, &flat),
            "`typed` takes an `Arg` field, operands, or `$arguments = $operands`",
        ),
        Directive::ResultTypes | Directive::EnclosedTypes => (
            is(0, Role::Result, &flat) || is(0, Role::Operand, &flat),
            "only operands and results have types: name one",
        ),
        Directive::Either => (
            is(0, Role::Property, &[Count::One]) && either_words(arguments).is_some(),
            "`either` takes a `Prop<bool>` and two keywords, as in `either($is_write, \"read\", \"write\")`",
        ),
        Directive::Subscripts | Directive::MapInputs | Directive::LooseMapInputs => (
            is(0, Role::Property, &[Count::One]) && is(1, Role::Operand, &[Count::Variadic]),
            "this directive takes a `Prop<AffineMap>`, and then a `Vec` of its operands",
        ),
        Directive::BareMap => (is(0, Role::Property, &[Count::One]), "`bare-map` takes a `Prop<AffineMap>`"),
        Directive::LeadingType => {
            let is_one_value = |position| {
                is(position, Role::Operand, &[Count::One]) || is(position, Role::Result, &[Count::One])
            };
            let is_implied =
                field_of(op, &arguments[0]).is_some_and(|field| field.options.implied_type.is_some());
            (
                is_one_value(0) && is_one_value(1) && is_implied,
                "`leading-type` takes two single operands or results, of which the first has an `implied_type`",
            )
        }
        Directive::Keyword => (
            is(0, Role::Property, &[Count::One, Count::Optional]) && keywords(&arguments[1..]).is_some(),
            "`keyword` takes a `Prop<StringAttr>` and keywords, as in `keyword($side, \"left\", \"right\")`",
        ),
        Directive::Cases => {
            let tie = field_of(op, &arguments[2]).and_then(|regions| op.tie_of(regions));
            let is_tied =
                tie.zip(field_of(op, &arguments[1])).is_some_and(|(tie, numbers)| tie.ident == numbers.ident);
            (
                keywords(&arguments[..1]).is_some()
                    && is(1, Role::Property, &[Count::One])
                    && is(2, Role::Region, &[Count::Variadic])
                    && is_tied,
                "`cases` takes a keyword, a `Prop<DenseArray<i64>>`, and a `Vec<Region>` that is `per` that property",
            )
        }
        _ => return None,
    };
    if is_in_custom {
        return Some("this has a syntax of its own: move it out of the `custom` directive".into());
    }
    if fits { None } else { Some(usage.into()) }
}

/// Only a closing bracket can tell that a list of numbers is empty, or where it ends.
pub fn check_brackets(op: &OpModel, elements: &[Element], errors: &mut Errors) {
    for (position, element) in elements.iter().enumerate() {
        let Some(list) = field_of(op, element).filter(|field| field.role == Role::Mixed) else { continue };
        let closes = |next: &Element| matches!(&next.kind, ElementKind::Literal(text) if matches!(&**text, "]" | ")" | "}" | ">"));
        if !first_read(&elements[position + 1..]).is_some_and(closes) {
            let message = format!("a mixed list ends at a bracket: write `\"[\" ${} \"]\"`", list.name());
            errors.push(element.place.error(message));
        }
    }
}

/// What both branches of a group spell, and so is there either way.
pub fn in_both_branches(op: &OpModel, then: &[Element], otherwise: &[Element]) -> Vec<Part> {
    let direct = |branch: &[Element]| {
        let is_certain =
            |element: &&Element| !matches!(element.kind, ElementKind::Group { .. } | ElementKind::OiList(_));
        all_parts(op, branch.iter().filter(is_certain))
    };
    let others = direct(otherwise);
    direct(then).into_iter().filter(|part| others.contains(part)).collect()
}

/// Whether the text may leave the part out because the field says what it then is.
pub fn is_implied(op: &OpModel, part: Part) -> bool {
    match part {
        Part::Field(index) => op.fields[index].options.implied.is_some(),
        Part::Types(index) => op.fields[index].options.implied_type.is_some(),
        _ => false,
    }
}

/// Whether `field` has an item whenever the anchor of `branch` has one.
pub fn goes_with_anchor(op: &OpModel, field: &Field, branch: &[Element]) -> bool {
    let anchored = all_parts(op, branch.iter().filter(|element| element.anchor.is_some()));
    [Some(field), op.tie_of(field)].into_iter().flatten().any(|field| {
        let position = op.position_of(field);
        anchored.contains(&Part::Field(position)) || anchored.contains(&Part::Types(position))
    })
}

/// Refuses what would be lost if a branch were not printed.
pub fn check_branch(op: &OpModel, branch: &[Element], in_both: &[Part], errors: &mut Errors) {
    let has_anchor = branch.iter().any(|element| element.anchor.is_some());
    for element in branch {
        let own: Vec<Part> = parts(op, element).into_iter().filter(|part| !in_both.contains(part)).collect();
        let is_stray_argument = |&part: &Part| {
            matches!(part, Part::Field(index)
            if op.fields[index].role == Role::Argument && op.fields[index].count != Count::One && !goes_with_anchor(op, &op.fields[index], branch))
        };
        if own.iter().any(is_stray_argument) {
            errors.push(element.place.error("without its group, these arguments would have no names: make them the anchor, or tie them to it with `like` or `per`"));
        } else if !has_anchor && own.iter().any(|&part| is_implied(op, part)) {
            errors.push(element.place.error("a value other than the implied one would be lost here: move this to the branch with the anchor"));
        }
    }
}

/// The parts that are read before the region at `position`, if the format names that region's arguments.
pub fn before_region(op: &OpModel, elements: &[Element], position: usize) -> Option<Vec<Part>> {
    let mut spelled = all_parts(op, elements);
    let arguments = op.arguments_of(&op.fields[position]);
    if !arguments.iter().any(|argument| spelled.contains(&Part::Field(op.position_of(argument)))) {
        return None;
    }
    spelled.truncate(spelled.iter().position(|&part| part == Part::Field(position))?);
    Some(spelled)
}

/// Whether the format gives each of these arguments its type, with `typed($name)`.
pub fn is_typed(op: &OpModel, elements: &[Element], argument: &Field) -> bool {
    let is_own = |inner: &&Element| field_of(op, inner).is_some_and(|field| field.ident == argument.ident);
    flatten(elements)
        .iter()
        .any(|element| element.is_directive(Directive::Typed) && element.children().iter().any(is_own))
}

/// `spelled`, and the types that follow from it by `like`.
pub fn with_alike(op: &OpModel, mut spelled: Vec<Part>) -> Vec<Part> {
    for position in 0..spelled.len() {
        if let Part::Types(index) = spelled[position] {
            spelled.extend(op.alike(&op.fields[index]).into_iter().map(Part::Types));
        }
    }
    spelled
}

/// The ops in a region use its arguments, so their names and types must be known when it starts.
pub fn check_arguments(op: &OpModel, format: &Format, errors: &mut Errors) {
    let elements = &format.elements;
    for region in op.fields_of(Role::Region) {
        let Some(earlier) = before_region(op, elements, op.position_of(region)) else { continue };
        let earlier = with_alike(op, earlier);
        let name = region.name();
        if let Some(all) =
            flatten(elements).into_iter().find(|element| element.is_directive(Directive::Regions))
        {
            errors.push(all.place.error(format!(
                "the format names the arguments of `{name}`: write `${name}` in place of `regions`"
            )));
        }
        for argument in op.arguments_of(region) {
            let model = argument.options.like.as_ref().and_then(|model| op.field_called(model));
            if !earlier.contains(&Part::Field(op.position_of(argument))) {
                let message = format!(
                    "a format names all arguments of a region or none: put `${}` before `${name}`",
                    argument.name()
                );
                errors.on(&argument.ident, message);
            } else if let Some(model) = model
                && !earlier.contains(&Part::Types(op.position_of(model)))
                && !is_typed(op, elements, argument)
            {
                let message = format!(
                    "the type of `{}` is not known when its region is read: put `type(${})` before `${name}`",
                    argument.name(),
                    model.name()
                );
                errors.on(&argument.ident, message);
            }
        }
    }
}
