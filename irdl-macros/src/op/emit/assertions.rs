//! The checks that need to know what a constraint or a trait means. Each is a constant that reads the op's
//! tables, and fails to compile on the guilty token.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use crate::op::check_directives::with_alike;
use crate::op::check_format::{Part, all_parts};
use crate::op::model::*;
use crate::support::refuse_if;
use crate::written::{self, is_unsatisfiable, lower};

pub fn rule(op: &OpModel, field: &Field) -> TokenStream {
    let index = field.index;
    match field.role {
        Role::Operand => quote!(__OPERANDS[#index].rule),
        Role::Result => quote!(__RESULTS[#index].rule),
        Role::Argument => super::regions::argument_rule(op, field),
        Role::Region => quote!(__REGIONS[#index].arguments.unwrap()),
        _ => quote!(__PROPERTIES[#index].rule),
    }
}

fn has_wrong_kind(op: &OpModel, field: &Field) -> (TokenStream, String) {
    let core = &op.core;
    let rule = rule(op, field);
    let name = field.name();
    let (kind, message) = match field.role {
        Role::Property => (
            quote!(Attribute),
            format!(
                "the property `{name}` needs a constraint on an attribute, such as `AnyAttr` or `i64`; `TypeAttrOf<C>` holds a type"
            ),
        ),
        _ if field.is_range || field.role == Role::Region => (
            quote!(TypeRange),
            format!("`{name}` needs a constraint on a list of types, such as `TypeRange` or `RangeOf<C>`"),
        ),
        role => (
            quote!(Type),
            format!(
                "the {} `{name}` needs a constraint on one type, such as `AnyType`; an attribute goes in a `Prop`, and a list in `Operands` or `Results`",
                role.noun()
            ),
        ),
    };
    (quote!(!::core::matches!(#rule.kind, #core::constraints::Kind::#kind)), message)
}

/// The variables that are sure to be bound by the properties and by the fields in the two bit sets.
fn bound_by(op: &OpModel, operands: u128, results: u128) -> TokenStream {
    let core = &op.core;
    quote! {
        #core::__private::checks::bound_by_values(__OPERANDS, #operands)
            .union(#core::__private::checks::bound_by_values(__RESULTS, #results))
            .union(#core::__private::checks::bound_by_properties(__PROPERTIES))
    }
}

pub fn of_fields(op: &OpModel, owner: &Handle) -> TokenStream {
    let core = &op.core;
    let constrained = || op.fields.iter().filter(|field| field.constraint.is_some());
    let kinds = constrained().map(|field| {
        let (is_empty, message) = is_unsatisfiable(core, &rule(op, field), &field.name());
        // A variable's bases are blamed once, and not again at each field that has the variable.
        let is_empty = quote!(!__HAS_EMPTY_BASE && #is_empty);
        refuse_if(field.constraint.span(), [has_wrong_kind(op, field), (is_empty, message)])
    });
    let empty_bases = empty_bases(op, &op.variables).into_iter().map(|(_, (is_empty, _))| is_empty);
    let bases = of_bases(op, &op.variables);
    let defaults = constrained().filter_map(|field| {
        field.options.default.as_ref()?.check_default(core, &rule(op, field), &field.name())
    });
    let terminators = of_implicit_terminators(op);
    let wrong_kinds = constrained().map(|field| has_wrong_kind(op, field).0);
    let bound = bound_by(op, u128::MAX, u128::MAX);
    let variables = op.variables.iter().enumerate().map(|(index, Variable { ident, .. })| {
        let message = format!(
            "no field is sure to bind `{ident}`, as an `Option` or a `Vec` may be empty: use it directly in a required field, or use its base instead"
        );
        refuse_if(ident.span(), [(quote!(!__HAS_WRONG_KIND && !__BOUND.contains(#index)), message)])
    });
    let indices = 0..op.variables.len();
    let formats = of_formats(op, owner);
    quote! {
        const __HAS_WRONG_KIND: bool = false #(|| #wrong_kinds)*;
        const __BOUND: #core::constraints::Variables = #bound.union(#core::__private::checks::bound_by_regions(__REGIONS));
        const __IS_SOUND: bool = !__HAS_WRONG_KIND #(&& __BOUND.contains(#indices))*;
        const __HAS_EMPTY_BASE: bool = false #(|| #empty_bases)*;
        #(#kinds)*
        #bases
        #(#defaults)*
        #terminators
        #(#variables)*
        #formats
    }
}

/// For each variable that has several bases, the condition that they exclude each other.
fn empty_bases<'a>(op: &OpModel, variables: &'a [Variable]) -> Vec<(&'a Variable, (TokenStream, String))> {
    let core = &op.core;
    let several = variables.iter().enumerate().filter(|(_, variable)| variable.declaration.contains('+'));
    let conditions = several.map(|(index, variable)| {
        let base = lower(core, variable.base.clone(), &variables[..index], true);
        (variable, is_unsatisfiable(core, &written::rule(core, base), &variable.ident.to_string()))
    });
    conditions.collect()
}

pub fn of_bases(op: &OpModel, variables: &[Variable]) -> TokenStream {
    empty_bases(op, variables)
        .into_iter()
        .map(|(variable, case)| refuse_if(variable.ident.span(), [case]))
        .collect()
}

fn of_implicit_terminators(op: &OpModel) -> TokenStream {
    let core = &op.core;
    let message = "the parser cannot make this terminator where the text leaves it out, since it has a required field: write `EndsWith<...>`, or make that field a `Vec` or an `Option`";
    let mut assertions = TokenStream::new();
    for field in op.fields_of(Role::Region) {
        let index = field.index;
        for (position, constraint) in field.region_constraints.iter().enumerate() {
            let condition =
                quote!(#core::__private::checks::implies_too_little(&__REGIONS[#index].rules[#position]));
            assertions.extend(refuse_if(constraint.span(), [(condition, message.into())]));
        }
    }
    assertions
}

/// Each type that a format leaves out must follow from those that it has.
pub fn of_formats(op: &OpModel, owner: &Handle) -> TokenStream {
    let core = &op.core;
    let has_hook = owner.options.infer_result_types.is_some() || op.own.options.infer_result_types.is_some();
    let mut assertions = TokenStream::new();
    for format in &owner.formats {
        assertions.extend(super::regions::assertions(op, format));
        let parts = with_alike(op, all_parts(op, &format.elements));
        let values = op.fields.iter().enumerate().filter(|(_, field)| field.is_value());
        let (spelled, left_out): (Vec<_>, Vec<_>) =
            values.partition(|&(index, _)| parts.contains(&Part::Types(index)));
        let mask = |role| {
            spelled.iter().filter(|(_, field)| field.role == role).map(|(_, field)| 1 << field.index).sum()
        };
        let operands: u128 = mask(Role::Operand);
        let results: u128 = mask(Role::Result);
        let checks = left_out.into_iter().filter(|(_, field)| field.role == Role::Operand || !has_hook).map(
            |(_, field)| {
                let name = field.name();
                let index = field.index;
                let list = usize::from(field.role == Role::Result);
                let message = format!(
                    "the type of `{name}` cannot be inferred from the format: add `type(${name})` to it"
                );
                refuse_if(
                    field.ident.span(),
                    [(quote!(__IS_SOUND && __UNINFERRED[#list] >> #index & 1 == 1), message)],
                )
            },
        );
        assertions.extend(quote!(const _: () = {
            const __UNINFERRED: [u128; 2] =
                #core::__private::checks::uninferred([__OPERANDS, __RESULTS], __PROPERTIES, [#operands, #results]);
            #(#checks)*
        };));
    }
    assertions
}

pub fn of_traits(op: &OpModel, handles: &[&Handle], traits: &[&syn::Type]) -> TokenStream {
    let core = &op.core;
    let operands = op.fields_of(Role::Operand).count();
    let results = op.fields_of(Role::Result).count();
    let regions = op.fields_of(Role::Region).count();
    let has_effects = op.fields.iter().any(|field| !field.effects().is_empty());
    let has_fold = handles.iter().any(|handle| handle.options.fold.is_some());
    let properties = &op.slots;
    let outline = quote!(#core::__private::checks::Outline {
        operands: #operands, results: #results, regions: #regions, has_effects: #has_effects, has_fold: #has_fold,
        properties: &[#(#properties),*]
    });
    let requirements = traits.iter().enumerate().map(|(index, ty)| {
        let unmet = quote!(#core::__private::checks::unmet(__TRAITS[#index].requires, &#outline));
        quote_spanned!(ty.span()=> const _: () = if let ::core::option::Option::Some(complaint) = #unmet { ::core::panic!("{}", complaint) };)
    });
    let branches = op.fields_of(Role::Successor).next().map(|field| {
        let condition =
            quote!(!#core::traits::Flags::of(__TRAITS).contains(#core::traits::Flags::TERMINATOR));
        refuse_if(
            field.ident.span(),
            [(condition, "an op with successors ends its block: add `traits(Terminator)`".into())],
        )
    });
    quote!(#(#requirements)* #branches)
}
