//! `#[irdl_interface]`: the trait, its table of methods, and the handle that calls through the table.

use darling::FromMeta;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::{
    FnArg, GenericParam, ItemTrait, Pat, Path, ReceiverKind, TraitItem, TraitItemFn, Type, parse_quote,
};

use crate::errors::Errors;
use crate::options::{self, Expression};
use crate::support::{Core, local, optional};

#[derive(FromMeta, Default)]
#[darling(default)]
struct Options {
    verify: Option<Expression>,
    #[darling(rename = "crate")]
    core: Option<Path>,
}

struct Method<'a> {
    item: &'a TraitItemFn,
    names: Vec<Ident>,
    types: Vec<&'a Type>,
}

pub fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let options: Options = options::read(options, &mut errors);
    let Some(item) =
        options::read_item::<ItemTrait>(item, "an interface is declared as a `trait`", &mut errors)
    else {
        return errors.finish(quote!());
    };
    if !item.generics.params.is_empty() {
        errors.on(&item.generics, "an interface has no generic parameters: remove them");
    }
    let methods: Vec<Method> =
        item.items.iter().filter_map(|member| read_method(member, &mut errors)).collect();
    errors.finish(emit(&item, &methods, &options))
}

fn read_method<'a>(member: &'a TraitItem, errors: &mut Errors) -> Option<Method<'a>> {
    let TraitItem::Fn(item) = member else {
        errors.on(member, "an interface holds only methods: make this a method that takes `self`");
        return None;
    };
    if !item.sig.receiver().is_some_and(|receiver| matches!(receiver.kind, ReceiverKind::Value)) {
        errors.on(&item.sig.ident, "an interface's method takes the op's handle by value: start with `self`");
        return None;
    }
    if let Some(generic) =
        item.sig.generics.params.iter().find(|generic| !matches!(generic, GenericParam::Lifetime(_)))
    {
        errors.on(
            generic,
            "an interface's method is called through a table, so it cannot be generic: use `&dyn`",
        );
        return None;
    }
    let parameters = item
        .sig
        .inputs
        .iter()
        .filter_map(|input| if let FnArg::Typed(typed) = input { Some(typed) } else { None });
    let named = parameters.enumerate().map(|(index, parameter)| {
        let name =
            if let Pat::Ident(pattern) = &*parameter.pat { pattern.ident.to_string() } else { String::new() };
        let name =
            syn::parse_str(name.trim_start_matches('_')).unwrap_or_else(|_| format_ident!("argument{index}"));
        (name, &*parameter.ty)
    });
    let (names, types) = named.unzip();
    Some(Method { item, names, types })
}

fn emit(item: &ItemTrait, methods: &[Method], options: &Options) -> TokenStream {
    let core = Core::find(options.core.as_ref());
    let ident = &item.ident;
    let vis = &item.vis;
    let name = item.ident.to_string();
    let handle = format_ident!("Any{}", ident, span = Span::call_site());
    let table = format_ident!("__{}Methods", ident, span = Span::call_site());
    let op = local("op");
    let ir = local("ir");
    let mut pointers = Vec::new();
    let mut entries = Vec::new();
    let mut calls = Vec::new();
    for Method { item, names, types } in methods {
        let method = &item.sig.ident;
        let generics = &item.sig.generics;
        let output = &item.sig.output;
        let lifetimes = generics.lifetimes().map(|parameter| &parameter.lifetime);
        let documentation = item.attrs.iter().filter(|attribute| attribute.path().is_ident("doc"));
        pointers.push(quote!(#method: for<#(#lifetimes),*> fn(#core::Op, #(#types),*) #output));
        entries.push(quote! {
            #method: |#op, #(#names),*| <Self as #ident<Marker>>::#method(<Self as #core::OpDeclaration>::wrap(#op), #(#names),*)
        });
        calls.push(quote! {
            #(#documentation)*
            #[inline]
            pub fn #method #generics(self, #(#names: #types),*) #output {
                (self.methods.#method)(self.op, #(#names),*)
            }
        });
    }
    let verify = optional(options.verify.as_ref().map(|Expression(verify)| {
        quote!(|#op, #ir| #op.cast::<#handle>(#ir).map_or(::core::result::Result::Ok(()), |#op| #verify(#op, #ir)))
    }));

    let mut declared = item.clone();
    declared.generics = parse_quote!(<Marker: ?::core::marker::Sized = #core::__private::Unmarked>);
    declared.supertraits.push(parse_quote!(#core::OpDeclaration));
    declared
        .supertraits
        .push(parse_quote!(#core::__private::Listed<{ #core::__private::key(#name) }, Marker>));
    declared.items.push(parse_quote! {
        /// This implementation, for `Context::attach`.
        const MODEL: #core::InterfaceModel = #core::InterfaceModel::new(
            #name,
            const { &#table { #(#entries),* } },
            <Self as #core::OpDeclaration>::definitions,
            #verify,
        );
    });
    let missing = format!("`{{Self}}` does not implement the interface `{name}`");
    let remedy = format!("write `impl {name} for {{Self}} {{{{ ... }}}}`");
    let summary = format!("Any op that implements [`{name}`].");
    quote! {
        #[diagnostic::on_unimplemented(message = #missing, note = #remedy)]
        #declared

        #[allow(clippy::type_complexity)]
        struct #table {
            #(#pointers),*
        }

        #[doc = #summary]
        #[derive(Clone, Copy)]
        #vis struct #handle {
            op: #core::Op,
            methods: &'static #table,
        }

        #[allow(dead_code)]
        impl #handle {
            #(#calls)*
        }

        impl #core::OpView for #handle {
            #[inline]
            fn from_op(#op: #core::Op, #ir: &#core::Ir) -> ::core::option::Option<Self> {
                #core::InterfaceModel::find(#op, #ir).map(|methods| Self { op: #op, methods })
            }
        }

        impl ::core::convert::From<#handle> for #core::Op {
            #[inline]
            fn from(handle: #handle) -> Self {
                handle.op
            }
        }

        impl ::core::ops::Deref for #handle {
            type Target = #core::Op;

            #[inline]
            fn deref(&self) -> &#core::Op {
                &self.op
            }
        }
    }
}
