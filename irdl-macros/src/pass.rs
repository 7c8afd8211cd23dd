//! `#[irdl_pass]` and `#[derive(OptionValue)]`.

use darling::{FromAttributes, FromMeta};
use heck::ToKebabCase;
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, Fields, ItemEnum, ItemStruct, Lit, LitStr, Path, Type};

use crate::errors::Errors;
use crate::options::{self, Expression, Listed};
use crate::support::{Core, documentation, local};

#[derive(FromMeta, Default)]
#[darling(default)]
struct Options {
    name: Option<LitStr>,
    aliases: Listed<LitStr>,
    title: Option<LitStr>,
    #[darling(rename = "crate")]
    core: Option<Path>,
}

#[derive(FromAttributes, Default)]
#[darling(attributes(irdl), default)]
struct FieldOptions {
    name: Option<LitStr>,
    default: Option<Expression>,
}

#[derive(FromAttributes, Default)]
#[darling(attributes(irdl), default)]
struct VariantOptions {
    name: Option<LitStr>,
}

struct PassOption {
    field: Ident,
    ty: Type,
    name: String,
    documentation: String,
    default: Option<Expr>,
}

pub fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let options: Options = options::read(options, &mut errors);
    let Some(mut item) = errors.take(syn::parse2::<ItemStruct>(item)) else { return errors.finish(quote!()) };
    if options.name.is_none() && errors.count() == 0 {
        errors.on(&item.ident, "the pass needs a name: write `#[irdl_pass(name = \"...\")]`");
    }
    for name in options.name.iter().chain(&options.aliases.0) {
        check_name(name, &mut errors);
    }
    let fields = take_options(&mut item, &mut errors);
    if matches!(item.fields, Fields::Unnamed(_)) || !item.generics.params.is_empty() {
        errors.on(&item.ident, "a pass's fields are its options: name each, and use no generic parameters");
        return errors.finish(quote!(#item));
    }
    errors.finish(emit(&item, &options, &fields))
}

fn check_name(name: &LitStr, errors: &mut Errors) {
    let text = name.value();
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || "-_.".contains(character);
    if text.is_empty() || text.starts_with('-') || !text.chars().all(is_allowed) {
        errors.on(name, "write the name in letters, digits and `-`, without the leading dashes");
    }
}

/// The name on the command line, which must differ from the `earlier` ones.
fn flag_name<'a>(
    ident: &Ident,
    chosen: Option<LitStr>,
    mut earlier: impl Iterator<Item = &'a String>,
    errors: &mut Errors,
) -> String {
    let name = match chosen {
        Some(chosen) => {
            check_name(&chosen, errors);
            chosen.value()
        }
        None => ident.unraw().to_string().to_kebab_case(),
    };
    if earlier.any(|other| *other == name) {
        errors.on(ident, format!("`{name}` is taken: choose another with `#[irdl(name = \"...\")]`"));
    }
    name
}

/// Reads the fields, and strips their `#[irdl]` attributes.
fn take_options(item: &mut ItemStruct, errors: &mut Errors) -> Vec<PassOption> {
    let mut read: Vec<PassOption> = Vec::new();
    for field in &mut item.fields {
        let FieldOptions { name, default } =
            errors.take(FieldOptions::from_attributes(&field.attrs)).unwrap_or_default();
        field.attrs.retain(|attribute| !attribute.path().is_ident("irdl"));
        let Some(ident) = field.ident.clone() else { continue };
        let name = flag_name(&ident, name, read.iter().map(|option| &option.name), errors);
        let documentation = documentation(&field.attrs);
        let default = default.map(|default| default.0);
        read.push(PassOption { field: ident, ty: field.ty.clone(), name, documentation, default });
    }
    read
}

fn emit(item: &ItemStruct, options: &Options, fields: &[PassOption]) -> TokenStream {
    let core = Core::find(options.core.as_ref());
    let ident = &item.ident;
    let name = options.name.as_ref().map(LitStr::value).unwrap_or_default();
    let title = options.title.as_ref().map_or_else(|| ident.to_string(), LitStr::value);
    let aliases = &options.aliases.0;
    let documentation = documentation(&item.attrs);
    let index = local("index");
    let text = local("text");
    let is_repeated = local("is_repeated");
    let defaults = fields.iter().map(|PassOption { field, ty, default, .. }| match default {
        Some(text @ Expr::Lit(ExprLit { lit: Lit::Str(_), .. })) => {
            quote!(#field: ::core::convert::Into::into(#text))
        }
        Some(value) => quote!(#field: #value),
        None => quote_spanned!(ty.span()=> #field: <#ty as ::core::default::Default>::default()),
    });
    let descriptions = fields.iter().map(|PassOption { field, ty, name, documentation, .. }| {
        let value = quote_spanned!(ty.span()=> <#ty as #core::OptionValue>);
        quote!(#core::PassOption {
            __non_exhaustive: (),
            name: #name,
            documentation: #documentation,
            expected: #value::expected,
            default: || #value::spelling(&<#ident as ::core::default::Default>::default().#field),
        })
    });
    let setters = fields.iter().enumerate().map(|(position, PassOption { field, ty, .. })| {
        let value = quote_spanned!(ty.span()=> <#ty as #core::OptionValue>);
        quote!(if #index == #position { #value::set(&mut self.#field, #text, #is_repeated)?; })
    });
    let spellings = fields.iter().map(|PassOption { field, ty, .. }| {
        let value = quote_spanned!(ty.span()=> <#ty as #core::OptionValue>);
        quote!(#value::spelling(&self.#field))
    });
    quote! {
        #[derive(::core::clone::Clone, ::core::fmt::Debug)]
        #item

        #[automatically_derived]
        impl ::core::default::Default for #ident {
            fn default() -> Self {
                Self { #(#defaults),* }
            }
        }

        #[automatically_derived]
        impl #core::PassDeclaration for #ident {
            const DEFINITION: &'static #core::PassDefinition = &#core::PassDefinition {
                __non_exhaustive: (),
                name: #name,
                aliases: &[#(#aliases),*],
                title: #title,
                documentation: #documentation,
                options: &[#(#descriptions),*],
            };

            fn set_option(
                &mut self,
                #index: ::core::primitive::usize,
                #text: ::core::option::Option<&::core::primitive::str>,
                #is_repeated: ::core::primitive::bool,
            ) -> ::core::option::Option<()> {
                #(#setters)*
                ::core::option::Option::Some(())
            }

            fn option_spellings(&self) -> ::std::vec::Vec<::std::string::String> {
                ::std::vec![#(#spellings),*]
            }
        }
    }
}

pub fn derive_option_value(item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Some(item) = errors.take(syn::parse2::<ItemEnum>(item)) else { return errors.finish(quote!()) };
    let mut variants = Vec::new();
    let mut names = Vec::new();
    for variant in &item.variants {
        let options = errors.take(VariantOptions::from_attributes(&variant.attrs)).unwrap_or_default();
        if matches!(variant.fields, Fields::Unit) {
            names.push(flag_name(&variant.ident, options.name, names.iter(), &mut errors));
            variants.push(&variant.ident);
        } else {
            errors.on(
                &variant.fields,
                "a choice holds no data: remove it, or implement `OptionValue` yourself",
            );
        }
    }
    let core = Core::find(None);
    let ident = &item.ident;
    let text = local("text");
    let expected = names.join("|");
    // A refused variant gets an arm too, so that its error is the only one.
    let rest = (variants.len() < item.variants.len()).then(|| quote!(_ => ""));
    errors.finish(quote! {
        #[automatically_derived]
        impl #core::OptionValue for #ident {
            fn expected() -> ::std::string::String {
                ::std::string::String::from(#expected)
            }

            fn parse(#text: &::core::primitive::str) -> ::core::option::Option<Self> {
                #(if #core::is_same_name(#text, #names) { return ::core::option::Option::Some(Self::#variants); })*
                ::core::option::Option::None
            }

            fn spelling(&self) -> ::std::string::String {
                <::std::string::String as ::core::convert::From<&::core::primitive::str>>::from(
                    match *self { #(Self::#variants => #names,)* #rest }
                )
            }
        }
    })
}
