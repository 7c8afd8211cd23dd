//! The typed builder: `builder(required fields)`, a method for each optional one, and `build`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::accessors::{item_parameter, property_parameter};
use crate::op::model::{Count, Field, OpModel, Role};
use crate::support::local;

/// How a field reaches the untyped builder: the parameter's type, and the call that takes it.
pub fn input(op: &OpModel, field: &Field, value: &Ident) -> Option<(TokenStream, TokenStream)> {
    let index = field.index;
    let (items_type, items) = item_parameter(op, field, value);
    Some(match (field.role, field.count) {
        (Role::Result | Role::Argument | Role::Mixed, _) | (Role::Region, Count::One) => return None,
        (Role::Operand, Count::Nested) => (items_type, quote!(nested_operands(#index, #items))),
        (Role::Operand, _) => (items_type, quote!(operands(#index, #items))),
        (Role::Successor, _) => (items_type, quote!(successors(#items))),
        (Role::Region, Count::Optional) => (quote!(bool), quote!(extra_regions(#value as usize))),
        (Role::Region, _) => (quote!(usize), quote!(extra_regions(#value))),
        (Role::Flag, _) => (quote!(bool), quote!(flag(#index, #value))),
        (Role::Property, _) => {
            let (ty, value) = property_parameter(op, field, value);
            (ty, quote!(property(#index, #value)))
        }
    })
}

pub fn is_optional(field: &Field) -> bool {
    field.role != Role::Successor && (field.count == Count::Optional || field.options.default.is_some())
}

/// The builder's struct, and the methods that make and use it.
pub fn emit(op: &OpModel) -> (TokenStream, TokenStream) {
    let core = &op.core;
    let visibility = &op.visibility;
    let own = &op.own.ident;
    let builder = format_ident!("{own}Builder");
    let raw = local("raw");
    let mut names = Vec::new();
    let mut types = Vec::new();
    let mut calls = Vec::new();
    let mut setters = Vec::new();
    for field in &op.fields {
        let ident = &field.ident;
        let Some((ty, call)) = input(op, field, ident) else { continue };
        if is_optional(field) {
            let summary = format!("Sets `{}`. {}", field.name(), field.documentation);
            setters.push(
                quote!(#[doc = #summary] pub fn #ident(mut self, #ident: #ty) -> Self { self.0.#call; self }),
            );
        } else {
            names.push(ident);
            types.push(ty);
            calls.push(call);
        }
    }
    let constructors = op.ops().into_iter().enumerate().map(|(index, handles)| {
        let ident = &handles[handles.len() - 1].ident;
        let signature = quote_spanned!(ident.span()=> pub fn builder(#(#names: #types),*) -> #builder<Self>);
        quote! {
            impl #ident {
                /// Starts building the op from the fields that it cannot do without. Its regions start empty.
                #signature {
                    #[allow(unused_mut)]
                    let mut #raw = #core::__private::RawBuilder::new(&__DEFINITIONS[#index]);
                    #(#raw.#calls;)*
                    #builder(#raw, ::core::marker::PhantomData)
                }
            }
        }
    });
    let summary = format!("Builds a [`{own}`].");
    let finishers = finishers(op);
    let declaration = quote! {
        #[doc = #summary]
        #[must_use = "the op is only made by `build` or `build_as`"]
        #visibility struct #builder<O = #own>(#core::__private::RawBuilder, ::core::marker::PhantomData<O>);
    };
    let impls = quote! {
        #(#constructors)*

        impl<__Op: #core::OpDeclaration> #builder<__Op> {
            #(#setters)*
            #finishers
        }
    };
    (declaration, impls)
}

fn finishers(op: &OpModel) -> TokenStream {
    let core = &op.core;
    let rewriter = local("rewriter");
    let has_hook = op
        .ops()
        .iter()
        .all(|handles| handles.iter().any(|handle| handle.options.infer_result_types.is_some()));
    let results: Vec<&Field> = op.fields_of(Role::Result).collect();
    let names: Vec<Ident> = results
        .iter()
        .map(|field| Ident::new(&format!("{}_type", field.name()), Span::call_site()))
        .collect();
    let typed = results.iter().zip(&names).map(|(field, name)| match field.count {
        Count::One => {
            (quote!(impl ::core::convert::Into<#core::Type>), quote!(&[::core::convert::Into::into(#name)]))
        }
        Count::Optional => (quote!(::core::option::Option<#core::Type>), quote!(#name.as_slice())),
        _ => (quote!(&[#core::Type]), quote!(#name)),
    });
    let (types, slices): (Vec<_>, Vec<_>) = typed.unzip();
    let build_as = (!results.is_empty()).then(|| {
        quote! {
            /// Makes the op at the insertion point, with these result types.
            #[track_caller]
            pub fn build_as(self, #rewriter: &mut #core::Rewriter<'_>, #(#names: #types),*) -> __Op {
                __Op::wrap(self.0.build(#rewriter, ::core::option::Option::Some(&[#(#slices),*])))
            }
        }
    });
    let bound = (!has_hook && !results.is_empty()).then(|| {
        let span = results[0].ident.span();
        let core = core.at(span);
        let infers = quote_spanned!(span=> #core::__private::checks::builder_infers(&__FIELDS));
        quote_spanned!(span=> where for<'a> #core::__private::ResultTypes<'a, { #infers }>: #core::__private::Inferred)
    });
    quote! {
        /// Makes the op at the insertion point. This compiles only if its result types can be inferred.
        #[track_caller]
        pub fn build(self, #rewriter: &mut #core::Rewriter<'_>) -> __Op #bound {
            __Op::wrap(self.0.build(#rewriter, ::core::option::Option::None))
        }

        #build_as
    }
}
