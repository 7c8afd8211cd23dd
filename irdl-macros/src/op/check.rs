//! The mistakes that can be found without knowing what any constraint means.

use proc_macro2::TokenStream;
use quote::ToTokens;

use super::check_format::check_format;
use super::model::*;
use crate::errors::Errors;
use crate::options::check_syntax;
use crate::support::{check_full_name, mention, spelling};

/// These follow from the widths of the bit sets that generated code uses.
pub const MOST_VARIABLES: usize = 32;
const MOST_FIELDS_OF_A_KIND: usize = 127;

pub fn check(op: &OpModel, errors: &mut Errors) {
    let counts = [op.fields_of(Role::Operand).count(), op.fields_of(Role::Result).count(), op.slots.len()];
    for (count, kind) in counts.into_iter().zip(["operand fields", "result fields", "properties"]) {
        if count > MOST_FIELDS_OF_A_KIND {
            let message = format!("an op has at most {MOST_FIELDS_OF_A_KIND} {kind}: gather some in a list");
            return errors.on(&op.own.ident, message);
        }
    }
    names(op, errors);
    family(op, errors);
    variables(op, errors);
    lists(op, errors);
    marks(op, errors);
    super::functions::check(op, errors);
    property_names(op, errors);
    field_order(op, errors);
    let are_tied_well = super::ties::check(op, errors);
    if are_tied_well {
        super::emit::check_requirements(op, errors);
    }
    for field in &op.fields {
        field_options(field, errors);
    }
    for handle in op.handles() {
        let Options { parse, print, format, also_parse, .. } = &handle.options;
        check_syntax(parse, print, format, also_parse, errors);
        repeated_entries(op, &handle.options, errors);
        for (position, format) in handle.formats.iter().enumerate() {
            if are_tied_well {
                check_format(op, format, position > 0, errors);
            }
        }
    }
}

fn names(op: &OpModel, errors: &mut Errors) {
    let mut seen = Vec::new();
    for handle in op.ops().into_iter().filter_map(|mut handles| handles.pop()) {
        // After another mistake, the name may just be among the options that could not be read.
        if handle.options.name.is_none() && errors.count() == 0 {
            errors.on(&handle.ident, "the op needs a name: add the option `name = \"dialect.op\"`");
        }
        for name in handle.options.name.iter().chain(&handle.options.aliases.0) {
            if check_full_name(name, "op", errors) && seen.contains(&name.value()) {
                errors.on(name, "this name is given twice: change one");
            }
            seen.push(name.value());
        }
    }
}

fn family(op: &OpModel, errors: &mut Errors) {
    let own = &op.own.options;
    if let Some(name) = own.name.as_ref()
        && !op.members.is_empty()
    {
        errors.on(name, "a family has no name of its own: give each member one");
    }
    if let Some(variable) = own.variables.0.first() {
        errors.on(
            variable,
            "`variables(...)` narrows a variable for one member of a family: declare it on the struct",
        );
    }
    if let Some(spec) = &own.spec {
        errors.on(&spec.0, "`spec` goes in each member of a family, and `spec_type` on the family");
    }
    for member in &op.members {
        let options = &member.options;
        let is_layout = [options.same_size_operands, options.same_size_results, options.operand_segments];
        if is_layout.iter().any(|flag| flag.is_present())
            || !options.family.0.is_empty()
            || !options.field_order.0.is_empty()
            || options.spec_type.is_some()
        {
            errors.on(
                &member.ident,
                "members share their fields and layout: move this member's option to the family",
            );
        }
        if options.spec.is_some() != own.spec_type.is_some() {
            errors.on(
                &member.ident,
                "a family with `spec_type = T` has `spec = value` in every member: add what is missing",
            );
        }
        for narrowed in
            options.variables.0.iter().filter(|it| op.variables.iter().all(|known| known.ident != it.ident))
        {
            errors.on(&narrowed.ident, "the family has no such variable: declare it on the struct");
        }
    }
}

fn variables(op: &OpModel, errors: &mut Errors) {
    for (index, Variable { ident, .. }) in op.variables.iter().enumerate() {
        if index == MOST_VARIABLES {
            errors.on(
                ident,
                format!("an op has at most {MOST_VARIABLES} variables: check the rest in `verify`"),
            );
        }
        if op.variables[..index].iter().any(|earlier| earlier.ident == *ident) {
            errors.on(ident, format!("`{ident}` is declared twice: keep one, and join its bases with `+`"));
        } else if let Some(early) = op.variables[..=index]
            .iter()
            .find_map(|earlier| mention(earlier.base.clone(), &ident.to_string()))
        {
            errors.on(
                early,
                format!("a base can only mention the variables before it: declare `{ident}` first"),
            );
        }
        let constraints = op.fields.iter().map(|field| field.constraint.to_token_stream());
        let mut written = constraints.chain(op.variables.iter().map(|variable| variable.base.clone()));
        if op.are_all_read && !written.any(|tokens| mention(tokens, &ident.to_string()).is_some()) {
            errors.on(
                ident,
                format!(
                    "no field uses the variable `{ident}`: use it, as in `Operand<{ident}>`, or remove it"
                ),
            );
        }
    }
}

fn lists(op: &OpModel, errors: &mut Errors) {
    for role in [Role::Region, Role::Successor] {
        if let Some(second) = op.varying(role).get(1) {
            errors.on(
                &second.ident,
                format!("only one {} field can be an `Option` or a `Vec`: join them", role.noun()),
            );
        }
    }
    let options = &op.own.options;
    for (flag, role) in
        [(options.same_size_operands, Role::Operand), (options.same_size_results, Role::Result)]
    {
        if flag.is_present() && op.varying(role).len() < 2 {
            errors.at(
                flag.span(),
                format!("there are not two {} lists to have the same size: remove this", role.noun()),
            );
        }
    }
    if let Some(hook) = &options.infer_result_types
        && (op.slot(RESULT_SIZES).is_some() || op.fields_of(Role::Result).next().is_none())
    {
        errors.at(hook.span, "this hook needs results, of which at most one field is an `Option` or a `Vec`");
    }
}

fn marks(op: &OpModel, errors: &mut Errors) {
    for mark @ Mark { option, interface, .. } in &MARKS {
        for (position, field) in op.marked(mark).enumerate() {
            if position > 0 || !field.suits(mark) {
                let place = if mark.is_list { "one `Operand`, or one list of them" } else { "one `Operand`" };
                errors.at(
                    (mark.flag)(&field.options).span(),
                    format!("`{option}` marks {place}: remove it, or implement `{interface}` by hand"),
                );
            }
        }
    }
}

fn property_names(op: &OpModel, errors: &mut Errors) {
    let mut taken = vec![OPERAND_SIZES.to_owned(), RESULT_SIZES.to_owned()];
    for field in &op.fields {
        let name = if field.count == Count::Nested { field.group_sizes_name() } else { field.text_name() };
        if field.is_property() || field.count == Count::Nested {
            if taken.contains(&name) {
                errors.on(
                    &field.ident,
                    format!(
                        "the property name `{name}` is taken: choose another with `#[irdl(name = \"...\")]`"
                    ),
                );
            }
            taken.push(name);
        }
    }
}

fn field_order(op: &OpModel, errors: &mut Errors) {
    let listed = &op.own.options.field_order.0;
    for (position, name) in listed.iter().enumerate() {
        if listed[..position].contains(name) {
            errors.on(name, "this is listed twice: remove one");
        } else if op.are_all_read && op.fields.iter().all(|field| field.ident != *name) {
            errors.on(name, format!("there is no field `{name}`: name one of the op's fields"));
        }
    }
}

pub fn field_options(field: &Field, errors: &mut Errors) {
    let options = &field.options;
    if let Some(default) = options.default.as_ref()
        && field.role != Role::Property
    {
        errors.on(&default.0, "only a `Prop` has a default: make the field an `Option` instead");
    }
    if let Some(alias) = options.aliases.0.first()
        && !field.is_property()
    {
        errors.on(alias, "only a property's name stands in the text, so only a property has aliases");
    }
    if let Some(segments) = options.segments.as_ref()
        && field.count != Count::Nested
    {
        errors.on(segments, "`segments` names the group sizes of a `Vec<Vec<Operand<C>>>`: remove it");
    }
    if let Some(printed) = options.printed.as_ref()
        && field.role != Role::Result
    {
        errors.on(printed, "only a result is printed under a name of its own: remove this");
    }
    if let Some((_, span)) = field.effects().first()
        && !field.is_value()
    {
        errors.at(*span, "an effect is on the memory of an operand or a result: mark that field, or implement `MemoryEffects`");
    }
}

fn repeated_entries(op: &OpModel, options: &Options, errors: &mut Errors) {
    let entries = |options: &Options| -> Vec<TokenStream> {
        let traits = options.traits.0.iter().map(ToTokens::to_token_stream);
        traits.chain(options.implements.0.iter().map(ToTokens::to_token_stream)).collect()
    };
    let shared: Vec<String> = op.shared.iter().flat_map(|it| entries(&it.options)).map(spelling).collect();
    let mut seen = Vec::new();
    for entry in entries(options) {
        let name = spelling(&entry);
        if seen.contains(&name) {
            errors.on(&entry, "this is listed twice: remove one");
        } else if shared.contains(&name) {
            errors.on(&entry, "the shared fields bring this along: remove it");
        } else if let Some((mark, _)) = op.marked_interfaces().find(|marked| marked.1 == name) {
            errors.on(&entry, format!("the field that is marked `{mark}` implements this: remove it"));
        }
        seen.push(name);
    }
}
