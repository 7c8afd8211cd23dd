//! The mistakes in a type's or an attribute's declaration, and in its format.

use super::model::{Format, Model, Sort};
use super::syntax::opening;
use crate::errors::Errors;
use crate::format::ambiguity::{self, Outline};
use crate::format::{Directive, Element, ElementKind, groups};
use crate::options::check_syntax;
use crate::support::{check_full_name, is_keyword};
use crate::written::Count;

pub fn check(model: &Model, errors: &mut Errors) {
    let options = &model.options;
    let noun = model.sort.noun();
    match &options.name {
        Some(name) => drop(check_full_name(name, noun, errors)),
        None if errors.count() == 0 => {
            errors.on(
                &model.item.ident,
                format!("the {noun} needs a name: add the option `name = \"dialect.{noun}\"`"),
            );
        }
        None => {}
    }
    if !model.item.generics.params.is_empty() {
        errors.on(
            &model.item.generics,
            "only ops have variables: give each parameter a constraint, and relate them in `verify`",
        );
    }
    check_syntax(&options.parse, &options.print, &options.format, &options.also_parse, errors);
    parameter_options(model, errors);
    for (position, format) in model.formats.iter().enumerate() {
        check_format(model, format, errors);
        let opens_alike = |earlier: &Format| opening(&earlier.elements) == opening(&format.elements);
        if position > 0
            && (opening(&format.elements).is_none() || model.formats[..position].iter().any(opens_alike))
        {
            errors.push(
                format
                    .source
                    .place
                    .error("a spelling is known by its first token: open this one with a literal of its own"),
            );
        }
    }
}

fn parameter_options(model: &Model, errors: &mut Errors) {
    for (index, parameter) in model.parameters.iter().enumerate() {
        let options = &parameter.options;
        if let Some(default) = options.default.as_ref()
            && parameter.count != Count::One
        {
            errors.on(
                &default.0,
                "an `Option` or a `Vec` is empty when it is left out: remove that, or the default",
            );
        }
        if let Some(name) = options.name.as_ref().filter(|name| !is_keyword(&name.value())) {
            errors.on(name, "a parameter's name is one word of letters, digits and `_`");
        } else if model.parameters[..index].iter().any(|earlier| earlier.text_name() == parameter.text_name())
        {
            errors.on(
                &parameter.ident,
                format!("the name `{}` is taken: choose another", parameter.text_name()),
            );
        }
        let misuse = match model.sort {
            Sort::Type => Some("only an attribute has a type of its own: remove this"),
            _ if model.self_type() != Some(index) => Some("an attribute has one type: remove this"),
            _ if parameter.may_be_absent() => {
                Some("an attribute's type is always there: make it one plain parameter")
            }
            _ => None,
        };
        if let Some(message) = misuse
            && options.self_type.is_present()
        {
            errors.at(options.self_type.span(), message);
        }
    }
}

fn check_format(model: &Model, format: &Format, errors: &mut Errors) {
    let before = errors.count();
    let mut checker = Checker { model, spelled: Vec::new(), errors };
    checker.sequence(&format.elements, false);
    let spelled = model.spelled(&format.elements);
    for (index, parameter) in model.parameters.iter().enumerate() {
        if !spelled.contains(&index) && !parameter.options.self_type.is_present() {
            errors.on(
                &parameter.ident,
                format!("the format leaves out this parameter: add `${}` to it", parameter.name()),
            );
        }
    }
    if errors.count() == before {
        ambiguity::check(&format.elements, &|element| outline(model, element), errors);
    }
}

struct Checker<'a> {
    model: &'a Model,
    spelled: Vec<usize>,
    errors: &'a mut Errors,
}

fn is_variable(element: &Element) -> bool {
    matches!(element.kind, ElementKind::Variable(_))
}

impl Checker<'_> {
    fn refuse(&mut self, element: &Element, message: impl std::fmt::Display) {
        self.errors.push(element.place.error(message));
    }

    fn sequence(&mut self, elements: &[Element], is_optional: bool) {
        let model = self.model;
        for element in elements {
            if !is_optional {
                groups::refuse_anchor(element, self.errors);
            }
            let before = self.errors.count();
            if let ElementKind::Group { then, otherwise } = &element.kind {
                let can_be_absent = |anchor: &Element| {
                    let spelled = model.spelled([anchor]).into_iter();
                    spelled
                        .map(|index| model.parameters[index].may_be_absent())
                        .reduce(|all, next| all && next)
                };
                groups::check(element, |_| true, can_be_absent, self.errors);
                self.sequence(then, true);
                self.sequence(otherwise, true);
                continue;
            }
            self.arguments(element);
            for index in model.spelled([element]) {
                let parameter = &model.parameters[index];
                let name = model.parameters[index].name();
                if self.errors.count() > before {
                } else if self.spelled.contains(&index) {
                    self.refuse(element, format!("`${name}` is in the format twice: remove one"));
                } else if is_optional && element.anchor.is_none() && !parameter.may_be_absent() {
                    self.refuse(
                        element,
                        format!(
                            "`${name}` is always there, so it cannot be in an optional part: move it out"
                        ),
                    );
                }
                self.spelled.push(index);
            }
        }
    }

    fn arguments(&mut self, element: &Element) {
        let mut require = |arguments: &[Element], fits: &dyn Fn(&Element) -> bool, message: &str| {
            for argument in arguments.iter().filter(|argument| !fits(argument) || argument.anchor.is_some()) {
                self.errors.push(argument.place.error(message));
            }
        };
        match &element.kind {
            ElementKind::Literal(_) | ElementKind::Variable(_) => {}
            ElementKind::Whitespace(whitespace) if *whitespace != "\n" => {}
            ElementKind::Directive(Directive::Qualified, arguments) => {
                require(arguments, &is_variable, "`qualified` takes one `$parameter`");
            }
            ElementKind::Directive(Directive::Struct, arguments) => {
                let fits = |argument: &Element| is_variable(argument) || argument.is_directive(Directive::Params);
                require(arguments, &fits, "`struct` takes `params`, or several `$parameter`s");
            }
            ElementKind::Custom(_, arguments) => {
                let is_read = |target: &Element| matches!(target.kind, ElementKind::Variable(index) if self.spelled.contains(&index));
                let fits = |argument: &Element| {
                    matches!(argument.kind, ElementKind::Variable(_) | ElementKind::Value(_)) || (argument.is_directive(Directive::Ref) && argument.children().into_iter().all(is_read))
                };
                require(arguments, &fits, "a `custom` directive takes `$parameter`, `{ a Rust value }`, and `ref($parameter)` for one that is read by now");
            }
            ElementKind::Directive(Directive::Params, _) => {
                let parameters = self.model.spelled([element]);
                let mut inner = parameters.iter().rev().skip(1).map(|&index| &self.model.parameters[index]);
                if let Some(varying) = inner.find(|parameter| parameter.count != Count::One) {
                    let message = "in `<a, b>` only the last parameter can be an `Option` or a `Vec`: move it, or write `format(\"<\" struct(params) \">\")`";
                    self.errors.on(&varying.ident, message);
                } else if parameters.is_empty() {
                    self.refuse(element, "there are no parameters: remove this");
                }
            }
            ElementKind::Directive(Directive::Ref, _) => {
                self.refuse(element, "`ref` hands a parameter to a `custom` directive, and stands only among its arguments");
            }
            _ => self.refuse(element, "this is for ops: a type or an attribute has `$parameter`, `params`, `struct`, `qualified` and `custom`"),
        }
    }
}

fn outline(model: &Model, element: &Element) -> Outline {
    let parameters: Vec<_> =
        model.spelled([element]).into_iter().map(|index| &model.parameters[index]).collect();
    let is_list = match element.kind {
        ElementKind::Custom(..) => return Outline { opening: None, may_be_absent: false, is_list: false },
        ElementKind::Directive(Directive::Struct, _) => true,
        ElementKind::Directive(Directive::Params, _) => {
            parameters.last().is_some_and(|last| last.may_be_absent())
        }
        _ => parameters.iter().any(|parameter| parameter.count == Count::Variadic),
    };
    Outline {
        opening: None,
        may_be_absent: parameters.iter().all(|parameter| parameter.may_be_absent()),
        is_list,
    }
}
