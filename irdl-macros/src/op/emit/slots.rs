//! The slot by which parsers, printers and custom directives name a part of the op.

use proc_macro2::TokenStream;
use quote::quote;

use super::constraints;
use crate::format::{Directive, Element, ElementKind};
use crate::op::model::{Field, OpModel, Role};
use crate::support::respan;

/// The type and the value of a field's slot. A result's is that of its types.
pub fn of_field(op: &OpModel, field: &Field) -> (TokenStream, TokenStream) {
    let core = &op.core;
    let index = field.index;
    match field.role {
        Role::Operand => (quote!(#core::OperandSlot), quote!(#core::OperandSlot(#index))),
        Role::Result => (quote!(#core::TypeSlot), quote!(#core::TypeSlot::Result(#index))),
        Role::Region => (quote!(#core::RegionSlot), quote!(#core::RegionSlot(#index))),
        Role::Successor => (quote!(#core::SuccessorSlot), quote!(#core::SuccessorSlot(#index))),
        Role::Argument => {
            let (region, index) = super::regions::position_of_argument(op, field);
            (quote!(#core::ArgumentSlot), quote!(#core::ArgumentSlot { region: #region, index: #index }))
        }
        // Its value is two arguments of a call.
        Role::Mixed => {
            let [(values_type, values), (numbers_type, numbers)] =
                op.halves(field).map(|half| of_field(op, &op.fields[half]));
            (quote!((#values_type, #numbers_type)), quote!(#values, #numbers))
        }
        Role::Property | Role::Flag => {
            let constraint = constraints::plain(op, field);
            (
                quote!(#core::PropertySlot<#constraint>),
                quote!(#core::PropertySlot::<#constraint>::new(#index)),
            )
        }
    }
}

/// The slot of the types of an operand or result field.
pub fn of_types(op: &OpModel, field: &Field) -> TokenStream {
    let (_, slot) = of_field(op, field);
    if field.role == Role::Operand { quote!(#slot.types()) } else { slot }
}

/// The `FieldSlot` of a field. That of a mixed list is its property's, which has an element for each item.
pub fn of_any(op: &OpModel, field: &Field) -> TokenStream {
    let core = &op.core;
    let index = field.index;
    match field.role {
        Role::Operand => quote!(#core::__private::FieldSlot::Operand(#index)),
        Role::Result => quote!(#core::__private::FieldSlot::Result(#index)),
        Role::Region => quote!(#core::__private::FieldSlot::Region(#index)),
        Role::Successor => quote!(#core::__private::FieldSlot::Successor(#index)),
        Role::Property | Role::Flag => quote!(#core::__private::FieldSlot::Property(#index)),
        Role::Mixed => of_any(op, &op.fields[op.halves(field)[1]]),
        Role::Argument => {
            let (_, slot) = of_field(op, field);
            quote!(#core::__private::FieldSlot::Argument(#slot))
        }
    }
}

/// What an element of a format stands for, once `qualified` and `ref` are seen through.
pub enum Target<'a> {
    /// Operands, regions or successors, with their slot.
    Items(Role, TokenStream),
    Property(&'a Field),
    Types(TokenStream),
    FunctionalType(TokenStream, TokenStream),
    Other,
}

pub fn target<'a>(op: &'a OpModel, element: &Element) -> Target<'a> {
    let core = &op.core;
    let types = |argument: &Element| match target(op, argument) {
        Target::Items(Role::Operand, slot) => quote!(#slot.types()),
        Target::Items(_, slot) => slot,
        _ => quote!(),
    };
    match &element.kind {
        ElementKind::Variable(index) => match &op.fields[*index] {
            field if field.is_property() => Target::Property(field),
            field => Target::Items(field.role, of_field(op, field).1),
        },
        ElementKind::Directive(directive, arguments) => match directive {
            Directive::Operands => Target::Items(Role::Operand, quote!(#core::OperandSlot::ALL)),
            Directive::Results => Target::Items(Role::Result, quote!(#core::TypeSlot::AllResults)),
            Directive::Regions => Target::Items(Role::Region, quote!(#core::RegionSlot::ALL)),
            Directive::Successors => Target::Items(Role::Successor, quote!(#core::SuccessorSlot::ALL)),
            Directive::Type | Directive::ResultTypes | Directive::EnclosedTypes => {
                Target::Types(types(&arguments[0]))
            }
            Directive::FunctionalType => Target::FunctionalType(types(&arguments[0]), types(&arguments[1])),
            Directive::Qualified | Directive::Ref => target(op, &arguments[0]),
            _ => Target::Other,
        },
        _ => Target::Other,
    }
}

/// What a custom directive is handed for an argument. A dictionary stands for the `spelled` properties.
pub fn custom_argument(op: &OpModel, argument: &Element, spelled: &TokenStream) -> TokenStream {
    if let ElementKind::Value(value) = &argument.kind {
        return quote!(#value);
    }
    match target(op, argument) {
        // A directive that takes another kind of slot is then blamed on this argument.
        Target::Items(_, slot) | Target::Types(slot) => respan(slot, argument.place.span),
        Target::Property(field) => respan(of_field(op, field).1, argument.place.span),
        _ => spelled.clone(),
    }
}
