//! Whether an op's format spells each field once, in a place where it can stand.

use super::check_directives::{self, field_of, is_implied};
use super::model::{Count, Field, Format, OpModel, Role};
use crate::errors::Errors;
use crate::format::ambiguity::{self, Outline, quoted};
use crate::format::{Directive, Element, ElementKind, flatten, groups};

/// Something that a format can spell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Field(usize),
    Types(usize),
    Attributes,
    Properties,
}

/// What `element` itself spells, without the arguments of a `custom` or the contents of a group.
pub fn parts(op: &OpModel, element: &Element) -> Vec<Part> {
    let all = |role: Role| {
        (0..op.fields.len()).filter(|&index| op.fields[index].role == role).map(Part::Field).collect()
    };
    let ElementKind::Directive(directive, arguments) = &element.kind else {
        return match element.kind {
            ElementKind::Variable(index) if op.fields[index].role == Role::Mixed => {
                op.halves(&op.fields[index]).map(Part::Field).into()
            }
            ElementKind::Variable(index) => vec![Part::Field(index)],
            _ => Vec::new(),
        };
    };
    let inner = arguments.iter().flat_map(|argument| parts(op, argument));
    match directive {
        Directive::AttrDict | Directive::AttrDictWithKeyword => vec![Part::Attributes],
        Directive::PropDict => vec![Part::Properties],
        Directive::Operands => all(Role::Operand),
        Directive::Results => all(Role::Result),
        Directive::Regions => all(Role::Region),
        Directive::Successors => all(Role::Successor),
        Directive::Type
        | Directive::FunctionalType
        | Directive::ResultTypes
        | Directive::EnclosedTypes
        | Directive::LeadingType => {
            inner.map(|part| if let Part::Field(index) = part { Part::Types(index) } else { part }).collect()
        }
        Directive::Typed => {
            let with_types = |part| match part {
                Part::Field(index) if op.fields[index].is_value() => vec![part, Part::Types(index)],
                _ => vec![part],
            };
            inner.flat_map(with_types).collect()
        }
        Directive::Qualified
        | Directive::Assign
        | Directive::Either
        | Directive::Subscripts
        | Directive::MapInputs
        | Directive::LooseMapInputs
        | Directive::Keyword
        | Directive::Cases
        | Directive::BareMap => inner.collect(),
        Directive::Ref | Directive::Params | Directive::Struct => Vec::new(),
    }
}

/// What the elements spell, at any depth.
pub fn all_parts<'a>(op: &OpModel, elements: impl IntoIterator<Item = &'a Element>) -> Vec<Part> {
    let of = |element: &Element| match element.kind {
        ElementKind::Custom(..) | ElementKind::Group { .. } | ElementKind::OiList(_) => {
            all_parts(op, element.children())
        }
        _ => parts(op, element),
    };
    elements.into_iter().flat_map(of).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Top,
    Optional,
    Custom,
}

struct Checker<'a> {
    op: &'a OpModel,
    spelled: Vec<Part>,
    /// What both branches of the present group spell.
    either_way: Vec<Part>,
    errors: &'a mut Errors,
}

pub fn check_format(op: &OpModel, format: &Format, is_only_parsed: bool, errors: &mut Errors) {
    let before = errors.count();
    let mut checker = Checker { op, spelled: Vec::new(), either_way: Vec::new(), errors };
    checker.sequence(&format.elements, Within::Top);
    let spelled = checker.spelled;
    if !spelled.contains(&Part::Attributes) {
        errors.push(format.place.error(
            "the format has no `attr-dict`, so attributes would be lost: add it, usually before the `\":\"`",
        ));
    }
    for (index, field) in op.fields.iter().enumerate() {
        if matches!(field.role, Role::Operand | Role::Region | Role::Successor)
            && !spelled.contains(&Part::Field(index))
        {
            errors.on(
                &field.ident,
                format!("the format leaves out this {}: add `${}` to it", field.role.noun(), field.name()),
            );
        }
    }
    if is_only_parsed && op.fields.iter().any(|field| matches!(field.role, Role::Region | Role::Successor)) {
        errors.push(format.place.error(
            "an op with regions or successors cannot be read twice: use an optional group or `custom<...>`",
        ));
    }
    if errors.count() == before {
        check_directives::check_arguments(op, format, errors);
        let outline = |element: &Element| {
            let mut outline = outline(op, element);
            outline.may_be_absent &= !comes_with_its_group(op, format, element);
            outline
        };
        ambiguity::check(&format.elements, &outline, errors);
    }
}

/// Whether `element` is a list that cannot be empty where it stands, being tied to the anchor of its group.
fn comes_with_its_group(op: &OpModel, format: &Format, element: &Element) -> bool {
    let Some(field) = field_of(op, element) else { return false };
    flatten(&format.elements).iter().any(|group| {
        matches!(&group.kind, ElementKind::Group { then, .. }
            if then.iter().any(|inner| std::ptr::eq(inner, element)) && check_directives::goes_with_anchor(op, field, then))
    })
}

impl Checker<'_> {
    fn refuse(&mut self, element: &Element, message: impl std::fmt::Display) {
        self.errors.push(element.place.error(message));
    }

    fn sequence(&mut self, elements: &[Element], within: Within) {
        if within != Within::Custom {
            check_directives::check_brackets(self.op, elements, self.errors);
        }
        for element in elements {
            if within != Within::Optional {
                groups::refuse_anchor(element, self.errors);
            }
            match &element.kind {
                ElementKind::Literal(_)
                | ElementKind::Whitespace(_)
                | ElementKind::Custom(..)
                | ElementKind::Group { .. }
                | ElementKind::OiList(_)
                    if within == Within::Custom =>
                {
                    self.refuse(
                        element,
                        "a `custom` directive takes fields, `type(...)`, `ref(...)`, `attr-dict` and `{ a Rust value }`",
                    );
                }
                ElementKind::Literal(_) | ElementKind::Whitespace(_) => {}
                ElementKind::Custom(_, arguments) => self.sequence(arguments, Within::Custom),
                ElementKind::Group { then, otherwise } => self.group(element, then, otherwise, within),
                ElementKind::OiList(clauses) => {
                    clauses.iter().for_each(|clause| self.clause(element, clause))
                }
                ElementKind::Directive(Directive::Ref, arguments) => {
                    self.reference(element, &arguments[0], within)
                }
                _ => self.leaf(element, within),
            }
        }
    }

    fn leaf(&mut self, element: &Element, within: Within) {
        let before = self.errors.count();
        self.placement(element, within);
        for part in parts(self.op, element) {
            let (name, is_required) = match part {
                Part::Field(index) | Part::Types(index) => {
                    let field = &self.op.fields[index];
                    let name = if part == Part::Field(index) {
                        format!("${}", field.name())
                    } else {
                        format!("type(${})", field.name())
                    };
                    let may_be_absent =
                        field.may_be_absent() || is_implied(self.op, part) || self.either_way.contains(&part);
                    (name, !may_be_absent && field.role != Role::Region)
                }
                Part::Attributes => ("attr-dict".into(), true),
                Part::Properties => ("prop-dict".into(), true),
            };
            // One complaint about an element is enough.
            let is_unreported = self.errors.count() == before;
            if is_unreported && self.spelled.contains(&part) {
                self.refuse(element, format!("`{name}` is in the format twice: remove one"));
            } else if is_unreported && is_required && within == Within::Optional && element.anchor.is_none() {
                self.refuse(
                    element,
                    format!("`{name}` is always there, so it cannot be in an optional part: move it out"),
                );
            }
            self.spelled.push(part);
        }
    }

    fn placement(&mut self, element: &Element, within: Within) {
        if let Some(message) = check_directives::misuse(self.op, element, within == Within::Custom) {
            return self.refuse(element, message);
        }
        match (&element.kind, field_of(self.op, element).map(|field| (field.role, field.name()))) {
            (_, Some((Role::Result, name))) => self
                .refuse(element, format!("a result's name is not part of the format: write `type(${name})`")),
            (_, Some((Role::Flag, name))) if within == Within::Top => {
                self.refuse(
                    element,
                    format!("a flag has no text of its own: write `(\"{name}\" ${name}^)?`"),
                );
            }
            (ElementKind::Directive(Directive::Results, _), _) => {
                self.refuse(element, "write `type(results)`")
            }
            (ElementKind::Directive(Directive::Params | Directive::Struct, _), _) => {
                self.refuse(
                    element,
                    "this directive is for types and attributes: an op has `attr-dict` and `prop-dict`",
                );
            }
            (ElementKind::Directive(Directive::FunctionalType, _), _) if within == Within::Custom => {
                self.refuse(element, "pass the two lists to the directive, each as `type(...)`");
            }
            (ElementKind::Directive(Directive::Type | Directive::FunctionalType, arguments), _) => {
                for argument in arguments {
                    let is_list = argument.is_directive(Directive::Operands)
                        || argument.is_directive(Directive::Results);
                    if !is_list && !field_of(self.op, argument).is_some_and(Field::is_value) {
                        self.refuse(argument, "only operands and results have types: name one, or write `operands` or `results`");
                    }
                }
            }
            (ElementKind::Directive(Directive::Qualified, arguments), _) => {
                if arguments[0].is_directive(Directive::Type) {
                    self.placement(&arguments[0], within);
                } else if !field_of(self.op, &arguments[0]).is_some_and(|field| field.role == Role::Property)
                {
                    self.refuse(&arguments[0], "`qualified` takes a property or a `type(...)`");
                }
            }
            _ => {}
        }
    }

    fn reference(&mut self, element: &Element, target: &Element, within: Within) {
        self.placement(target, Within::Custom);
        let parts = parts(self.op, target);
        if within != Within::Custom {
            self.refuse(
                element,
                "`ref` hands a field to a `custom` directive, and stands only among its arguments",
            );
        } else if parts.is_empty() || !parts.iter().all(|part| self.spelled.contains(part)) {
            self.refuse(target, "`ref` needs something that the format has read by now: move that before it");
        }
    }

    fn group(&mut self, group: &Element, then: &[Element], otherwise: &[Element], within: Within) {
        let op = self.op;
        let has_text = |first: &Element| !matches!(first.kind, ElementKind::Variable(index) if op.fields[index].role == Role::Flag);
        let part_can_be_absent = |part: Part| match part {
            Part::Field(index) | Part::Types(index) => {
                op.fields[index].may_be_absent()
                    || op.fields[index].role == Role::Region
                    || is_implied(op, part)
            }
            _ => false,
        };
        let can_be_absent = |anchor: &Element| {
            all_parts(op, [anchor]).into_iter().map(part_can_be_absent).reduce(|all, next| all && next)
        };
        groups::check(group, has_text, can_be_absent, self.errors);
        let in_both = check_directives::in_both_branches(op, then, otherwise);
        let either_way = if within == Within::Top { in_both.clone() } else { Vec::new() };
        let outer = std::mem::replace(&mut self.either_way, either_way);
        self.sequence(then, Within::Optional);
        self.spelled.retain(|part| !in_both.contains(part));
        self.sequence(otherwise, Within::Optional);
        self.either_way = outer;
        check_directives::check_branch(op, then, &in_both, self.errors);
        check_directives::check_branch(op, otherwise, &in_both, self.errors);
    }

    fn clause(&mut self, list: &Element, clause: &[Element]) {
        let opens_with_literal =
            clause.first().is_some_and(|first| matches!(first.kind, ElementKind::Literal(_)));
        if !opens_with_literal || all_parts(self.op, clause).is_empty() {
            self.refuse(
                clause.first().unwrap_or(list),
                "a clause is a keyword and then its fields, as in `\"align\" $alignment`",
            );
        }
        if let Some(anchor) = clause.iter().find_map(|element| element.anchor.as_ref()) {
            self.errors.push(anchor.error("a clause needs no anchor: remove the `^`"));
        }
        self.sequence(clause, Within::Optional);
    }
}

fn outline(op: &OpModel, element: &Element) -> Outline {
    let known = |opening: String, count: Count| Outline {
        opening: Some(if count == Count::Nested { quoted("(") } else { opening }),
        may_be_absent: count != Count::One,
        is_list: matches!(count, Count::Variadic | Count::Nested),
    };
    let field_inside = flatten([element]).into_iter().find_map(|inner| match inner.kind {
        ElementKind::Variable(index) => Some(&op.fields[index]),
        _ => None,
    });
    let count = field_inside.map_or(Count::Variadic, |field| field.count);
    match &element.kind {
        ElementKind::Variable(index) => match op.fields[*index].role {
            Role::Operand | Role::Argument | Role::Mixed => known("a value".into(), count),
            Role::Region => known(quoted("{"), count),
            Role::Successor => known("a block".into(), count),
            role => Outline {
                opening: None,
                may_be_absent: count != Count::One || role == Role::Flag,
                is_list: false,
            },
        },
        ElementKind::Directive(directive, arguments) => match directive {
            Directive::AttrDict => known(quoted("{"), Count::Optional),
            Directive::AttrDictWithKeyword => known(quoted("attributes"), Count::Optional),
            Directive::PropDict => known(quoted("<"), Count::Optional),
            Directive::ResultTypes | Directive::EnclosedTypes => known("a type".into(), Count::One),
            // A comma after the last type would make that the leading one.
            Directive::LeadingType => Outline { is_list: true, ..known("a type".into(), Count::One) },
            Directive::Keyword => Outline { opening: None, may_be_absent: false, is_list: false },
            Directive::Cases => known(
                quoted(check_directives::keywords(&arguments[..1]).unwrap_or_default().concat().as_str()),
                Count::Optional,
            ),
            Directive::Subscripts => known(quoted("["), Count::One),
            Directive::Either => match check_directives::either_words(arguments) {
                Some(["", yes]) => known(quoted(yes), Count::Optional),
                Some([no, _]) => known(quoted(no), Count::One),
                None => Outline { opening: None, may_be_absent: false, is_list: false },
            },
            Directive::MapInputs | Directive::LooseMapInputs => {
                Outline { opening: None, may_be_absent: false, is_list: false }
            }
            Directive::Operands | Directive::Assign | Directive::Typed => known("a value".into(), count),
            Directive::Regions => known(quoted("{"), count),
            Directive::Successors => known("a block".into(), count),
            Directive::Type => known("a type".into(), count),
            Directive::Qualified => outline(op, &arguments[0]),
            _ => known(quoted("("), Count::One),
        },
        _ => Outline { opening: None, may_be_absent: false, is_list: false },
    }
}
