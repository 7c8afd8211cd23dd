//! The parts of an op's definition that describe its fields.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::definition::Settings;
use super::{constraints, regions};
use crate::op::check::MOST_VARIABLES;
use crate::op::model::*;
use crate::op::read::read_variable;
use crate::support::{mention, optional};

/// All that the struct's fields and variables decide.
pub fn emit(op: &OpModel, is_sound: bool, settings: &mut Settings) {
    let core = &op.core;
    // Too many variables are a mistake that has been reported. Those beyond the limit would add more errors.
    let count = if is_sound { op.variables.len() } else { op.variables.len().min(MOST_VARIABLES) };
    constrained(op, &op.variables[..count], |_| true, settings);
    settings.list(quote!(variables), op.variables.iter().map(|variable| variable.ident.to_string()));
    let successors = op.fields_of(Role::Successor).map(|field| {
        let description = description(field);
        let multiplicity = multiplicity(op, field);
        quote!(#core::SuccessorField { __non_exhaustive: (), #description, multiplicity: #multiplicity })
    });
    settings.list(quote!(successors), successors);
    settings.list(quote!(field_order), op.ordered_fields().into_iter().map(Field::name));
    settings.set_if_some(quote!(operand_layout), layout(op, Role::Operand, OPERAND_SIZES));
    settings.set_if_some(quote!(result_layout), layout(op, Role::Result, RESULT_SIZES));
}

/// The tables that change where a `member` of a family narrows a variable.
pub fn narrow(op: &OpModel, member: &Handle, settings: &mut Settings) {
    if member.options.variables.0.is_empty() {
        return;
    }
    let variables = narrowed_variables(op, member);
    let has_variable = |field: &Field| {
        let constraint = field.constraint.to_token_stream();
        variables.iter().any(|variable| mention(constraint.clone(), &variable.ident.to_string()).is_some())
    };
    let changes = |role| op.fields_of(role).any(has_variable);
    constrained(op, &variables, changes, settings);
}

/// The op's variables, with the bases that `member` gives them.
pub fn narrowed_variables(op: &OpModel, member: &Handle) -> Vec<Variable> {
    let narrow = |variable: &Variable| {
        let narrowed = member.options.variables.0.iter().find(|it| it.ident == variable.ident);
        narrowed.map_or_else(|| variable.clone(), |it| read_variable(it, &op.core))
    };
    op.variables.iter().map(narrow).collect()
}

/// The tables that hold constraints, as far as they have fields of a role that `is_wanted`.
fn constrained(
    op: &OpModel,
    variables: &[Variable],
    is_wanted: impl Fn(Role) -> bool,
    settings: &mut Settings,
) {
    settings.list(quote!(variable_bases), variables.iter().map(|variable| &variable.declaration));
    if is_wanted(Role::Operand) {
        settings.list(quote!(operands), op.fields_of(Role::Operand).map(|field| value(op, field, variables)));
    }
    if is_wanted(Role::Result) {
        settings.list(quote!(results), op.fields_of(Role::Result).map(|field| value(op, field, variables)));
    }
    if is_wanted(Role::Property) {
        settings.list(quote!(properties), op.slots.iter().map(|name| property(op, name, variables)));
    }
    if is_wanted(Role::Region) || is_wanted(Role::Argument) {
        settings.list(quote!(regions), op.fields_of(Role::Region).map(|field| region(op, field, variables)));
    }
}

fn multiplicity(op: &OpModel, field: &Field) -> TokenStream {
    let core = &op.core;
    match field.count {
        Count::One => quote!(#core::Multiplicity::One),
        Count::Optional => quote!(#core::Multiplicity::Optional),
        Count::Variadic => quote!(#core::Multiplicity::Variadic),
        Count::Nested => {
            let slot = op.slot(&field.group_sizes_name()).unwrap_or_default();
            quote!(#core::Multiplicity::Nested { sizes_slot: #slot })
        }
    }
}

fn description(field: &Field) -> TokenStream {
    let Field { documentation, declaration, .. } = field;
    let name = field.name();
    quote!(name: #name, documentation: #documentation, declaration: #declaration)
}

fn value(op: &OpModel, field: &Field, variables: &[Variable]) -> TokenStream {
    let core = &op.core;
    let Field { documentation, declaration, .. } = field;
    let name = field.name();
    let multiplicity = multiplicity(op, field);
    let rule = constraints::rule(core, field, variables);
    let mut entry = quote!(__tables::value(#name, #documentation, #declaration, #multiplicity, #rule));
    if !field.effects().is_empty() {
        let effects = field.effects().into_iter().map(|(kind, _)| Ident::new(kind, Span::call_site()));
        entry = quote!(__tables::with_effects(#entry, &[#(#core::EffectKind::#effects),*]));
    }
    if let Some(printed) = &field.options.printed {
        entry = quote!(__tables::with_printed_name(#entry, #printed));
    }
    entry
}

fn region(op: &OpModel, field: &Field, variables: &[Variable]) -> TokenStream {
    let core = &op.core;
    let description = description(field);
    let multiplicity = multiplicity(op, field);
    let rules = field
        .region_constraints
        .iter()
        .map(|ty| quote_spanned!(ty.span()=> #core::constraints::RegionRule::of::<#ty>()));
    let arguments = optional(field.constraint.is_some().then(|| constraints::rule(core, field, variables)));
    let named = regions::named_arguments(op, field, variables);
    quote!(#core::RegionField {
        __non_exhaustive: (),
        #description, multiplicity: #multiplicity, rules: &[#(#rules),*], arguments: #arguments, named_arguments: #named
    })
}

fn property(op: &OpModel, name: &str, variables: &[Variable]) -> TokenStream {
    let core = &op.core;
    let Some(field) = op.fields.iter().find(|field| field.is_property() && field.text_name() == name) else {
        let aliases = [(OPERAND_SIZES, "operand_segment_sizes"), (RESULT_SIZES, "result_segment_sizes")];
        let aliases = aliases.iter().filter(|alias| alias.0 == name).map(|alias| alias.1);
        return quote!(#core::PropertyField::segments(#name, &[#(#aliases),*]));
    };
    let presence = match (field.role, field.count) {
        (Role::Flag, _) => quote!(Flag),
        (_, Count::One) => quote!(Required),
        _ => quote!(Optional),
    };
    let Field { documentation, declaration, .. } = field;
    let field_name = field.name();
    let rule = constraints::rule(core, field, variables);
    let mut entry = quote! {
        __tables::property(#name, #field_name, #documentation, #declaration, #core::Presence::#presence, #rule)
    };
    if let aliases @ [_, ..] = &field.options.aliases.0[..] {
        entry = quote!(__tables::with_aliases(#entry, &[#(#aliases),*]));
    }
    if let Some(default) = &field.options.default
        && field.role == Role::Property
    {
        let default = constraints::default(op, field, default);
        entry = quote!(__tables::with_default(#entry, #default));
    }
    entry
}

/// How the operands or results divide among the fields, unless each field has just one.
fn layout(op: &OpModel, role: Role, sizes: &str) -> Option<TokenStream> {
    let core = &op.core;
    Some(match (op.slot(sizes), &op.varying(role)[..]) {
        (Some(slot), _) => quote!(#core::__private::Layout::Stored(#slot)),
        (None, []) => return None,
        (None, [Field { index, .. }]) => quote!(#core::__private::Layout::OneList(#index)),
        (None, _) => quote!(#core::__private::Layout::Shared),
    })
}
