//! Reads the struct and its options into the model.

use heck::ToLowerCamelCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, GenericParam, ItemStruct, LitStr, TypeParam, TypeParamBound};

use super::model::*;
use super::read_fields::read_fields;
use super::shared;
use crate::errors::Errors;
use crate::options;
use crate::support::{Core, spelling};

impl Parse for MemberSource {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let ident = input.parse()?;
        let options;
        syn::parenthesized!(options in input);
        Ok(Self { attributes, ident, options: options.parse()? })
    }
}

pub fn read(options: TokenStream, mut item: ItemStruct, errors: &mut Errors) -> OpModel {
    let mut options: Options = options::read(options, errors);
    let core = Core::find(options.core.as_ref());
    let variables = read_variables(&item, &core, errors);
    let included = shared::include(&mut item, errors);
    let (fields, are_all_read) = read_fields(&item.fields, errors);
    let are_all_read = are_all_read && included.iter().all(|included| included.options.is_some());
    let names = format_names(&fields);
    let handle = |attributes, ident, mut options: Options, errors: &mut Errors| {
        shared::spell_out(&mut options, &included);
        let mut formats = Vec::new();
        // A format would only repeat the mistake of a field that could not be read.
        if are_all_read {
            for source in options.format.iter().chain(&options.also_parse) {
                if let Some(elements) = source.parse(&names, errors) {
                    formats.push(Format { elements, place: source.place.clone() });
                }
            }
        }
        Handle { formats, attributes, ident, options }
    };
    let mut members: Vec<Handle> = Vec::new();
    for MemberSource { attributes, ident, options } in std::mem::take(&mut options.family.0) {
        if ident == item.ident || members.iter().any(|earlier| earlier.ident == ident) {
            errors.on(&ident, format!("the name `{ident}` is taken in this family: rename the member"));
        } else {
            members.push(handle(attributes, ident, options::read(options, errors), errors));
        }
    }
    let own = handle(item.attrs, item.ident, options, errors);
    let shared = included.into_iter().filter_map(|included| included.options).map(|options| Handle {
        attributes: Vec::new(),
        ident: own.ident.clone(),
        options: Options { format: None, ..options },
        formats: Vec::new(),
    });
    let mut op = OpModel {
        shared: shared.collect(),
        core,
        visibility: item.vis,
        own,
        members,
        variables,
        fields,
        are_all_read,
        slots: Vec::new(),
    };
    adopt_camel_case(&mut op);
    super::mixed::constrain_halves(&mut op);
    assign_slots(&mut op);
    op
}

/// For each field, the names by which a format finds it.
pub fn format_names(fields: &[Field]) -> Vec<Vec<String>> {
    fields
        .iter()
        .map(|field| vec![field.name(), field.text_name(), field.name().to_lower_camel_case()])
        .collect()
}

fn read_variables(item: &ItemStruct, core: &Core, errors: &mut Errors) -> Vec<Variable> {
    if let Some(clause) = &item.generics.where_clause {
        errors.on(clause, "write a variable's base beside it, as in `<T: AnyTensor>`");
    }
    let variable = |parameter: &GenericParam| match parameter {
        GenericParam::Type(parameter) => {
            if parameter.bounds.is_empty() {
                errors.on(
                    parameter,
                    format!(
                        "a variable needs a base: write `{}: AnyType`, or a narrower one",
                        parameter.ident
                    ),
                );
            }
            Some(read_variable(parameter, core))
        }
        _ => {
            errors.on(parameter, "an op's generic parameters are constraint variables: write `T: AnyType`, or `N: AnyCount` for a number");
            None
        }
    };
    item.generics.params.iter().filter_map(variable).collect()
}

pub fn read_variable(parameter: &TypeParam, core: &Core) -> Variable {
    let bounds = parameter.bounds.iter().filter_map(|bound| match bound {
        TypeParamBound::Trait(bound) => Some(&bound.path),
        _ => None,
    });
    let base =
        bounds.map(|path| quote!(#path)).reduce(|all, next| quote!(#core::constraints::And<#all, #next>));
    Variable {
        ident: parameter.ident.clone(),
        base: base.unwrap_or_else(|| quote!(#core::Type)),
        declaration: spelling(&parameter.bounds).replace('+', " + "),
    }
}

/// A format from ODS spells each property as the generic form does. So `$rawIndices` gives the field `raw_indices` that
/// name in the text, and the field's own name is read too.
fn adopt_camel_case(op: &mut OpModel) {
    for index in 0..op.fields.len() {
        let field = &op.fields[index];
        let own_name = field.name();
        let camel_case = own_name.to_lower_camel_case();
        let is_taken =
            op.fields.iter().any(|other| other.name() == camel_case || other.text_name() == camel_case);
        let is_spelled =
            op.handles().flat_map(|handle| &handle.options.format).any(|it| it.has_variable(&camel_case));
        if field.is_property() && field.options.name.is_none() && is_spelled && !is_taken {
            let span = field.ident.span();
            let options = &mut op.fields[index].options;
            options.name = Some(LitStr::new(&camel_case, span));
            options.aliases.0.push(LitStr::new(&own_name, span));
        }
    }
}

/// Slots are sorted by name, which is the order in which the generic form prints them.
fn assign_slots(op: &mut OpModel) {
    let options = &op.own.options;
    let mut slots: Vec<String> =
        op.fields.iter().filter(|field| field.is_property()).map(Field::text_name).collect();
    slots.extend(op.fields.iter().filter(|field| field.count == Count::Nested).map(Field::group_sizes_name));
    let operands_vary = op.varying(Role::Operand).len() > 1 && !options.same_size_operands.is_present();
    if operands_vary || options.operand_segments.is_present() {
        slots.push(OPERAND_SIZES.into());
    }
    if op.varying(Role::Result).len() > 1 && !options.same_size_results.is_present() {
        slots.push(RESULT_SIZES.into());
    }
    slots.sort();
    slots.dedup();
    for field in op.fields.iter_mut().filter(|field| field.is_property()) {
        field.index = slots.binary_search(&field.text_name()).unwrap_or_default();
    }
    op.slots = slots;
}
