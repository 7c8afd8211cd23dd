//! The checks that need to know what a constraint or a trait means. They are the statements of one constant, which reads
//! the op's definition and fails to compile on the guilty token. Only the first failure is shown, so causes come
//! before their consequences.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::spanned::Spanned;

use super::tables::narrowed_variables;
use super::{listing, regions};
use crate::op::check_directives::with_alike;
use crate::op::check_format::{Part, all_parts};
use crate::op::model::*;
use crate::support::{at_compile_time, local, refusal};
use crate::written::{self, lower};

pub fn emit(op: &OpModel) -> TokenStream {
    let definition = definition();
    let bases = of_bases(op, &op.variables);
    let fields = of_fields(op);
    let formats = of_formats(op, &op.own);
    let members = op.members.iter().enumerate().map(|(index, member)| of_member(op, index, member));
    let traits = of_traits(op);
    let membership = listing::membership(op);
    at_compile_time(quote! {
        #[allow(unused_variables)]
        let #definition = &__FIELDS;
        #bases #fields #formats #(#members)* #traits #membership
    })
}

/// The variable that holds the definition whose fields are checked.
fn definition() -> Ident {
    local("definition")
}

/// The `Rule` of a field, in that definition.
pub fn rule(op: &OpModel, field: &Field) -> TokenStream {
    let definition = definition();
    let index = field.index;
    match field.role {
        Role::Operand => quote!(#definition.operands[#index].rule),
        Role::Result => quote!(#definition.results[#index].rule),
        Role::Argument => {
            let (region, index) = regions::position_of_argument(op, field);
            quote!(#definition.regions[#region].named_arguments[#index].rule)
        }
        _ => quote!(#definition.properties[#index].rule),
    }
}

fn of_fields(op: &OpModel) -> TokenStream {
    let core = &op.core;
    let definition = definition();
    let mut checks = TokenStream::new();
    for field in op.fields.iter().filter(|field| field.constraint.is_some()) {
        let Field { index, is_range, .. } = field;
        let (check, arguments) = match field.role {
            Role::Operand => ("operand", quote!(#definition, #index, #is_range)),
            Role::Result => ("result", quote!(#definition, #index, #is_range)),
            Role::Region => ("region", quote!(#definition, #index)),
            Role::Argument => {
                let (region, index) = regions::position_of_argument(op, field);
                ("argument", quote!(#definition, #region, #index, #is_range))
            }
            _ => ("property", quote!(#definition, #index)),
        };
        checks.extend(refusal(core, field.constraint.span(), check, arguments));
        if let Some(default) = &field.options.default {
            checks.extend(default.check_default(core, &rule(op, field), &field.name()));
        }
    }
    for Field { index, region_constraints, .. } in op.fields_of(Role::Region) {
        for (position, constraint) in region_constraints.iter().enumerate() {
            let arguments = quote!(#definition, #index, #position);
            checks.extend(refusal(core, constraint.span(), "region_constraint", arguments));
        }
    }
    for (index, variable) in op.variables.iter().enumerate() {
        checks.extend(refusal(core, variable.ident.span(), "variable", quote!(#definition, #index)));
    }
    checks
}

/// The bases of a variable that has several must not exclude each other.
fn of_bases(op: &OpModel, variables: &[Variable]) -> TokenStream {
    let core = &op.core;
    let several = variables.iter().enumerate().filter(|(_, variable)| variable.declaration.contains('+'));
    let checks = several.map(|(index, Variable { ident, base, .. })| {
        let rule = written::rule(core, lower(core, base.clone(), &variables[..index], true));
        let name = ident.to_string();
        refusal(core, ident.span(), "satisfiable", quote!(&#rule, #name))
    });
    checks.collect()
}

/// What a member of a family declares anew: narrower variables, or formats.
fn of_member(op: &OpModel, index: usize, member: &Handle) -> TokenStream {
    let narrows = !member.options.variables.0.is_empty();
    let bases = narrows.then(|| of_bases(op, &narrowed_variables(op, member)));
    let formats = of_formats(op, member);
    if formats.is_empty() {
        return quote!(#bases);
    }
    let definition = definition();
    quote!(#bases let #definition = &__DEFINITIONS[#index]; #formats)
}

/// Each type that a format leaves out must follow from those that it has.
fn of_formats(op: &OpModel, owner: &Handle) -> TokenStream {
    let definition = definition();
    let has_hook = owner.options.infer_result_types.is_some() || op.own.options.infer_result_types.is_some();
    let mut checks = TokenStream::new();
    for format in &owner.formats {
        checks.extend(regions::assertions(op, format));
        let parts = with_alike(op, all_parts(op, &format.elements));
        let values = op.fields.iter().enumerate().filter(|(_, field)| field.is_value());
        let (spelled, left_out): (Vec<_>, Vec<_>) =
            values.partition(|&(index, _)| parts.contains(&Part::Types(index)));
        let mask = |role| {
            spelled.iter().filter(|(_, field)| field.role == role).map(|(_, field)| 1 << field.index).sum()
        };
        let operands: u128 = mask(Role::Operand);
        let results: u128 = mask(Role::Result);
        for (_, Field { ident, role, index, .. }) in left_out {
            let is_result = *role == Role::Result;
            if !(is_result && has_hook) {
                let arguments = quote!(#definition, #operands, #results, #is_result, #index);
                checks.extend(refusal(&op.core, ident.span(), "inferred", arguments));
            }
        }
    }
    checks
}

/// A definition lists the traits of the shared fields and of the struct first, and then those of the member.
fn of_traits(op: &OpModel) -> TokenStream {
    let core = &op.core;
    let all = local("all");
    let mut checks = TokenStream::new();
    let common: Vec<_> = op.common().into_iter().flat_map(|handle| &handle.options.traits.0).collect();
    for (position, ty) in common.iter().enumerate() {
        checks.extend(refusal(core, ty.span(), "common_trait", quote!(#all, #position)));
    }
    for (index, member) in op.members.iter().enumerate() {
        for (position, ty) in (common.len()..).zip(&member.options.traits.0) {
            checks.extend(refusal(core, ty.span(), "listed_trait", quote!(&#all[#index], #position)));
        }
    }
    if let Some(successor) = op.fields_of(Role::Successor).next() {
        for index in 0..op.ops().len() {
            checks.extend(refusal(core, successor.ident.span(), "branch", quote!(&#all[#index])));
        }
    }
    if checks.is_empty() { checks } else { quote!(let #all = &__DEFINITIONS; #checks) }
}
