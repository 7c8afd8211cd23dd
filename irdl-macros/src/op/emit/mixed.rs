//! The methods that see a `Vec<Mixed>` whole: its getter, its setter, and `mixed_builder`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::builder::{input, is_optional};
use crate::op::model::{Field, OpModel, Role};

/// The body of the getter.
pub fn joined(op: &OpModel, list: &Field) -> TokenStream {
    let core = &op.core;
    let [values, numbers] = op.halves(list).map(|half| op.fields[half].index);
    quote!(#core::__private::access::mixed_list(self.0, ir, #values, #numbers))
}

/// The signature and the body of the setter.
pub fn setter(op: &OpModel, list: &Field) -> TokenStream {
    let core = &op.core;
    let [values, numbers] = op.halves(list).map(|half| op.fields[half].index);
    quote! {
        (self, rewriter: &mut #core::Rewriter<'_>, value: &[#core::Mixed]) {
            #core::__private::access::set_mixed_list(self.0, rewriter, #values, #numbers, value)
        }
    }
}

/// For each op that has mixed lists, a `builder` that takes each in one piece.
pub fn builders(op: &OpModel) -> TokenStream {
    if op.fields_of(Role::Mixed).next().is_none() {
        return quote!();
    }
    let core = &op.core;
    let mut parameters = Vec::new();
    let mut splits = Vec::new();
    let mut arguments = Vec::new();
    for field in &op.fields {
        let ident = &field.ident;
        if field.role == Role::Mixed {
            let [values, numbers] = op.halves(field).map(|half| &op.fields[half].ident);
            parameters.push(quote!(#ident: &[#core::Mixed]));
            splits.push(quote!(let (#numbers, #values) = #core::Mixed::split(#ident);));
        } else if op.is_half(field) {
            arguments.push(if field.role == Role::Operand { quote!(&#ident) } else { quote!(#ident) });
        } else if let Some((ty, _)) = input(op, field, ident)
            && !is_optional(field)
        {
            parameters.push(quote!(#ident: #ty));
            arguments.push(quote!(#ident));
        }
    }
    let builder = format_ident!("{}Builder", op.own.ident);
    let constructors = op.ops().into_iter().map(|handles| {
        let ident = &handles[handles.len() - 1].ident;
        quote! {
            impl #ident {
                /// As `builder`, with each list of numbers and operands in one piece.
                pub fn mixed_builder(#(#parameters),*) -> #builder<Self> {
                    #(#splits)*
                    Self::builder(#(#arguments),*)
                }
            }
        }
    });
    constructors.collect()
}
