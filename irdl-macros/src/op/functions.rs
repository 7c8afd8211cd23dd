//! The marks that make an op a function or a call: `function_body` and `calls = Function`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::emit::constraints;
use super::model::{Count, Field, OpModel, Role};
use crate::errors::Errors;
use crate::options::Expression;

/// The properties of `FunctionFields` that hold the signature.
const SIGNATURE: [&str; 3] = ["function_type", "arg_attrs", "res_attrs"];

fn bodies(op: &OpModel) -> impl Iterator<Item = &Field> {
    op.fields.iter().filter(|field| field.options.function_body.is_present())
}

fn callees(op: &OpModel) -> impl Iterator<Item = (&Field, &Expression)> {
    op.fields.iter().filter_map(|field| Some((field, field.options.calls.as_ref()?)))
}

fn is_single(field: &Field, role: Role) -> bool {
    field.role == role && field.count == Count::One
}

fn signature_slots(op: &OpModel) -> Option<[usize; 3]> {
    let [ty, arguments, results] = SIGNATURE.map(|name| op.slot(name));
    Some([ty?, arguments?, results?])
}

/// The body and the slots of the signature, if the op is marked as a function and may be.
fn function(op: &OpModel) -> Option<(&Field, [usize; 3])> {
    let body = bodies(op).find(|field| is_single(field, Role::Region))?;
    Some((body, signature_slots(op)?))
}

fn call(op: &OpModel) -> Option<(&Field, &Expression)> {
    callees(op).find(|(field, _)| is_single(field, Role::Property))
}

pub fn check(op: &OpModel, errors: &mut Errors) {
    for (position, field) in bodies(op).enumerate() {
        let span = field.options.function_body.span();
        if position > 0 || !is_single(field, Role::Region) {
            errors.at(
                span,
                "`function_body` marks one `Region`: remove it, or implement `FunctionLike` by hand",
            );
        } else if op.are_all_read && signature_slots(op).is_none() {
            errors
                .at(span, "a function needs a signature: add the field `signature: Fields<FunctionFields>`");
        }
    }
    for (position, (field, Expression(function))) in callees(op).enumerate() {
        if position > 0 || !is_single(field, Role::Property) {
            errors.on(
                function,
                "`calls` marks one `Prop<FlatSymbolRef>`: remove it, or implement `CallLike` by hand",
            );
        }
    }
}

/// Each interface that the marks implement, after the mark's name.
pub fn interfaces(op: &OpModel) -> Vec<(&'static str, &'static str)> {
    let mut interfaces = Vec::new();
    if function(op).is_some() {
        interfaces.push(("function_body", "FunctionLike"));
    }
    if call(op).is_some() {
        interfaces.extend([("calls", "CallLike"), ("calls", "SymbolUser")]);
    }
    interfaces
}

pub fn emit(op: &OpModel) -> TokenStream {
    let function = function(op).map(|(body, slots)| function_like(op, body, slots));
    let call = call(op).map(|(callee, function)| call_like(op, callee, function));
    quote!(#function #call)
}

fn function_like(op: &OpModel, body: &Field, [ty, arguments, results]: [usize; 3]) -> TokenStream {
    let core = &op.core;
    let ident = &op.own.ident;
    let routines = quote!(#core::__private::functions);
    let body = body.index;
    quote! {
        impl #core::FunctionLike for #ident {
            fn signature(self, ir: &#core::Ir) -> #core::FunctionType {
                #routines::signature(self.0, ir, #ty)
            }

            fn set_signature(self, rewriter: &mut #core::Rewriter<'_>, signature: #core::FunctionType) {
                #routines::set_signature(self.0, rewriter, [#ty, #arguments, #results], signature)
            }

            fn function_body(self, ir: &#core::Ir) -> #core::Region {
                #core::__private::access::single_region(self.0, ir, #body)
            }

            fn argument_attributes(self, ir: &#core::Ir) -> #core::List<#core::DictionaryAttr> {
                #routines::attribute_lists(self.0, ir, #arguments)
            }

            fn argument_attribute(
                self, ir: &#core::Ir, index: usize, name: &str
            ) -> ::core::option::Option<#core::Attribute> {
                #routines::listed_attribute(self.0, ir, #arguments, index, name)
            }

            fn set_argument_attributes(self, rewriter: &mut #core::Rewriter<'_>, lists: &[#core::DictionaryAttr]) {
                #routines::set_attribute_lists(self.0, rewriter, #arguments, lists)
            }

            fn result_attributes(self, ir: &#core::Ir) -> #core::List<#core::DictionaryAttr> {
                #routines::attribute_lists(self.0, ir, #results)
            }
        }
    }
}

fn call_like(op: &OpModel, callee: &Field, Expression(function): &Expression) -> TokenStream {
    let core = &op.core;
    let ident = &op.own.ident;
    let routines = quote!(#core::__private::functions);
    let slot = callee.index;
    let subject = constraints::subject(op, callee);
    let is_reference =
        quote_spanned!(callee.constraint.span()=> const _: () = #routines::assert_reference::<#subject>(););
    quote! {
        #is_reference

        impl #core::CallLike for #ident {
            fn call_target(self, ir: &#core::Ir) -> #core::Callee {
                #core::Callee::Symbol(#routines::callee(self.0, ir, #slot))
            }

            fn call_arguments(self, ir: &#core::Ir) -> #core::Uses {
                self.0.operand_uses(ir)
            }
        }

        impl #core::SymbolUser for #ident {
            fn verify_symbol_uses(self, ir: &#core::Ir, symbols: &mut #core::Symbols) -> #core::Verified {
                symbols.verify_call::<#function>(ir, self.0, #routines::callee(self.0, ir, #slot))
            }
        }
    }
}
