//! How fields refer to each other: `like` and `per`, and the region that an `Arg` belongs to.

use proc_macro2::{Ident, Span};

use super::model::{Count, Field, OpModel, Role};
use crate::errors::Errors;
use crate::support::suggestion;
use crate::written::split;

impl Field {
    /// Whether the field is a list, or a property that may be one.
    fn has_length(&self) -> bool {
        self.role == Role::Property || self.count == Count::Variadic || self.count == Count::Nested
    }

    /// The op that a region's constraints say it ends with.
    pub fn terminator_type(&self) -> Option<&syn::Type> {
        self.region_constraints.iter().find_map(|constraint| match split(constraint)? {
            (name, arguments)
                if *name == "EndsWith" || *name == "ImplicitTerminator" || *name == "BlockEndingWith" =>
            {
                arguments.first().copied()
            }
            _ => None,
        })
    }

    /// Whether a region field's constraints say that it has a block.
    pub fn always_has_block(&self) -> bool {
        let names = self.region_constraints.iter().filter_map(split).map(|(name, _)| name.to_string());
        self.count == Count::One
            && names.into_iter().any(|name| matches!(&*name, "SingleBlock" | "BlockEndingWith" | "NotEmpty"))
    }
}

impl OpModel {
    pub fn field_called(&self, name: &Ident) -> Option<&Field> {
        self.fields.iter().find(|field| field.ident == *name)
    }

    pub fn position_of(&self, field: &Field) -> usize {
        self.fields.iter().position(|other| other.ident == field.ident).unwrap_or_default()
    }

    /// The field that `like` or `per` names.
    pub fn tie_of(&self, field: &Field) -> Option<&Field> {
        self.field_called(field.options.like.as_ref().or(field.options.per.as_ref())?)
    }

    /// The positions of the operand and result fields that have the same types as `field`, by `like`.
    pub fn alike(&self, field: &Field) -> Vec<usize> {
        let model = |field: &Field| field.options.like.as_ref().unwrap_or(&field.ident).clone();
        let is_alike =
            |&index: &usize| self.fields[index].is_value() && model(&self.fields[index]) == model(field);
        (0..self.fields.len()).filter(is_alike).collect()
    }

    /// The region that an `Arg` belongs to, which is the last one before it.
    pub fn region_of(&self, argument: &Field) -> Option<&Field> {
        self.fields[..self.position_of(argument)].iter().rfind(|field| field.role == Role::Region)
    }

    pub fn arguments_of(&self, region: &Field) -> Vec<&Field> {
        let is_own =
            |argument: &&Field| self.region_of(argument).is_some_and(|own| own.ident == region.ident);
        self.fields_of(Role::Argument).filter(is_own).collect()
    }
}

/// Reports the options that name a wrong field or stand on one, and says whether there was none.
pub fn check(op: &OpModel, errors: &mut Errors) -> bool {
    if !op.are_all_read {
        return false;
    }
    let before = errors.count();
    for field in &op.fields {
        if op.is_half(field) {
            continue;
        }
        placement(field, errors);
        like(op, field, errors);
        per(op, field, errors);
        match field.role {
            Role::Argument => argument(op, field, errors),
            Role::Region => region(field, errors),
            _ => {}
        }
    }
    errors.count() == before
}

fn placement(field: &Field, errors: &mut Errors) {
    let options = &field.options;
    let is_one = field.count == Count::One;
    let is_mixed = field.role == Role::Mixed;
    let is_region = field.role == Role::Region;
    let one_region = is_region && field.count != Count::Variadic;
    let may_be_implied = (is_mixed && options.per.is_some())
        || (field.role == Role::Property && is_one && options.default.is_none());
    let implied = "a `Prop` that has no default, or a `Vec<Mixed>` that has `per`";
    let options = [
        (
            "like",
            options.like.is_some(),
            field.is_value() || field.role == Role::Argument,
            "an `Operand`, a `Res` or an `Arg`",
        ),
        (
            "per",
            options.per.is_some(),
            field.has_length() && options.like.is_none(),
            "a list that has no `like`",
        ),
        ("implied", options.implied.is_some(), may_be_implied, implied),
        (
            "implied_type",
            options.implied_type.is_some(),
            field.is_value() && is_one,
            "one `Operand` or `Res`",
        ),
        ("values", options.values.is_some(), is_mixed, "a `Vec<Mixed>`"),
        ("numbers", options.numbers.is_some(), is_mixed, "a `Vec<Mixed>`"),
        ("block", options.block.is_some(), one_region, "one `Region`"),
        ("terminator", options.terminator.is_some(), one_region, "one `Region`"),
        ("yields", options.yields.is_some(), is_region, "a `Region`"),
        ("print_terminator", options.print_terminator.is_present(), is_region, "a `Region`"),
    ];
    for (option, is_given, fits, place) in options {
        if is_given && !fits {
            errors.on(&field.ident, format!("`{option}` is an option of {place}: remove it"));
        }
    }
}

/// The message for a name that no field has.
pub fn no_such_field(op: &OpModel, name: &str, span: Span) -> syn::Error {
    let remedy = suggestion(name, "", op.fields.iter().map(Field::name));
    let remedy = remedy.unwrap_or_else(|| ": name one of the op's fields".into());
    syn::Error::new(span, format!("there is no field `{name}`{remedy}"))
}

fn target<'a>(op: &'a OpModel, name: Option<&Ident>, errors: &mut Errors) -> Option<&'a Field> {
    let name = name?;
    let target = op.field_called(name);
    if target.is_none() {
        errors.push(no_such_field(op, &name.to_string(), name.span()));
    }
    target
}

fn like(op: &OpModel, field: &Field, errors: &mut Errors) {
    let name = field.options.like.as_ref();
    let Some(model) = target(op, name, errors) else { return };
    if !model.is_value() || model.count != field.count || model.count == Count::Nested {
        errors.on(name, "`like` gives a field the types of another: name operands or results, in an `Option` or a `Vec` just as this field is");
    } else if let Some(further) = &model.options.like {
        errors.on(name, format!("`{}` has a `like` itself: name `{further}` here too", model.name()));
    }
}

fn per(op: &OpModel, field: &Field, errors: &mut Errors) {
    let name = field.options.per.as_ref();
    let Some(model) = target(op, name, errors) else { return };
    if !model.has_length() || model.role == Role::Argument {
        errors.on(
            name,
            "`per` gives a list the length of another: name a `Vec` or a list property that is no `Arg`",
        );
    }
}

fn argument(op: &OpModel, field: &Field, errors: &mut Errors) {
    let Some(region) = op.region_of(field).filter(|region| region.count == Count::One) else {
        return errors.on(
            &field.ident,
            "an `Arg` belongs to the `Region` before it: declare it after one that is no `Option` or `Vec`",
        );
    };
    let last_list = op.arguments_of(region).into_iter().rfind(|other| other.count == Count::Variadic);
    let is_last = last_list.is_some_and(|last| last.ident == field.ident);
    if field.count == Count::Variadic
        && !is_last
        && field.options.like.is_none()
        && field.options.per.is_none()
    {
        errors.on(&field.ident, "another list of arguments follows, so this one needs a length: add `#[irdl(per = field)]` or `#[irdl(like = field)]`");
    }
}

fn region(field: &Field, errors: &mut Errors) {
    if let Some(name) = &field.options.terminator
        && field.terminator_type().is_none()
    {
        errors.on(name, "this accessor needs to know the terminator: add `EndsWith<Op>` or `ImplicitTerminator<Op>` to the region");
    }
}
