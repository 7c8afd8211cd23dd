//! `#[irdl_attr]` on an enum: one of several cases, or a set of flags.

use darling::util::Flag;
use darling::{FromAttributes, FromMeta};
use heck::{ToShoutySnakeCase, ToSnakeCase};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, Fields, ItemEnum, LitStr, Path, Variant};

use crate::errors::Errors;
use crate::options;
use crate::support::{Core, at_compile_time, check_full_name, declare, documentation, is_keyword, optional};
use crate::unlisted::{self, MemberList};

#[derive(FromMeta, Default)]
#[darling(default)]
struct Options {
    name: Option<LitStr>,
    integer: Option<Path>,
    bare: Flag,
    flags: Flag,
    separator: Option<LitStr>,
    #[darling(rename = "crate")]
    core: Option<Path>,
}

#[derive(FromAttributes, Default)]
#[darling(attributes(irdl), default)]
struct CaseOptions {
    keyword: Option<LitStr>,
}

struct Case {
    variant: Variant,
    keyword: String,
}

pub fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let options: Options = options::read(options, &mut errors);
    let Some(item) = errors.take(syn::parse2::<ItemEnum>(item)) else { return errors.finish(quote!()) };
    check_options(&item, &options, &mut errors);
    let mut cases: Vec<Case> = Vec::new();
    for variant in &item.variants {
        let case = read_case(variant, &options, &mut errors);
        if cases.iter().any(|earlier| earlier.keyword == case.keyword) {
            errors.on(
                &variant.ident,
                format!("two cases are spelled `{}`: give one another `keyword`", case.keyword),
            );
        }
        cases.push(case);
    }
    let core = Core::find(options.core.as_ref());
    let declaration =
        if options.flags.is_present() { flag_set(&item, &cases) } else { plain_enum(&item, &cases) };
    let glue = glue(&core, &item, &cases, &options);
    let names = Vec::from_iter(options.name.as_ref().map(LitStr::value));
    let is_sound = errors.count() == 0;
    let membership = is_sound.then(|| {
        at_compile_time(unlisted::refuse_member(&core, &item.ident, &names, MemberList::Attributes))
    });
    errors.finish(quote!(#declaration #glue #membership))
}

fn check_options(item: &ItemEnum, options: &Options, errors: &mut Errors) {
    match (&options.name, &options.integer) {
        (Some(name), None) => drop(check_full_name(name, "attribute", errors)),
        (None, Some(integer)) if ["i8", "i16", "i32", "i64"].iter().any(|it| integer.is_ident(it)) => {}
        (None, Some(integer)) => errors.on(integer, "write `integer = i32` or `integer = i64`"),
        (Some(_), Some(integer)) => {
            errors.on(integer, "a plain integer has no name: remove `name` or `integer`")
        }
        (None, None) => {
            errors.on(&item.ident, "say how the enum is stored: `name = \"dialect.name\"` or `integer = i64`")
        }
    }
    if let Some(separator) = &options.separator
        && (!options.flags.is_present() || !matches!(separator.value().trim(), "," | "|"))
    {
        errors.on(separator, "a separator goes with `flags`, and is \",\" or \"|\", with any spaces");
    }
    if !item.generics.params.is_empty() {
        errors.on(&item.generics, "an enum attribute has no generic parameters: remove them");
    }
    if item.variants.is_empty() {
        errors.on(&item.ident, "the enum needs at least one case");
    }
}

fn read_case(variant: &Variant, options: &Options, errors: &mut Errors) -> Case {
    let CaseOptions { keyword } =
        errors.take(CaseOptions::from_attributes(&variant.attrs)).unwrap_or_default();
    let span = keyword.as_ref().map_or(variant.ident.span(), LitStr::span);
    if !matches!(variant.fields, Fields::Unit) {
        errors.on(&variant.fields, "a case holds no data: declare an attribute with parameters as a struct");
    }
    if options.flags.is_present() && variant.discriminant.is_none() {
        errors.on(&variant.ident, format!("a flag needs its bits: write `{} = 1 << n`", variant.ident));
    }
    let keyword =
        keyword.map_or_else(|| variant.ident.unraw().to_string().to_snake_case(), |keyword| keyword.value());
    // A case that starts with a digit or has a hyphen is written in quotes.
    if keyword.is_empty() || !is_keyword(&format!("_{}", keyword.replace('-', "_"))) {
        errors.at(span, "a case is spelled as one word of letters, digits and `_`: give it such a `keyword`");
    }
    let mut attrs: Vec<Attribute> =
        variant.attrs.iter().filter(|attribute| !attribute.path().is_ident("irdl")).cloned().collect();
    if documentation(&attrs).is_empty() {
        let text = format!("`{keyword}`");
        attrs.push(syn::parse_quote!(#[doc = #text]));
    }
    Case { variant: Variant { attrs, fields: Fields::Unit, ..variant.clone() }, keyword }
}

fn plain_enum(ItemEnum { attrs, vis, ident, .. }: &ItemEnum, cases: &[Case]) -> TokenStream {
    let variants = cases.iter().map(|case| &case.variant);
    let names: Vec<&Ident> = cases.iter().map(|case| &case.variant.ident).collect();
    let declaration = declare(attrs, vis, "enum", ident, quote!({ #(#variants),* }));
    quote! {
        #[allow(dead_code)]
        #declaration

        impl #ident {
            const fn bits(self) -> u64 {
                self as u64
            }

            fn from_bits(bits: u64) -> ::core::option::Option<Self> {
                [#(Self::#names),*].into_iter().find(|&case: &Self| case.bits() == bits)
            }
        }
    }
}

fn constant_name(case: &Case) -> Ident {
    let ident = &case.variant.ident;
    let name = ident.unraw().to_string().to_shouty_snake_case();
    if is_keyword(&name) { Ident::new(&name, ident.span()) } else { ident.clone() }
}

fn flag_set(ItemEnum { attrs, vis, ident, .. }: &ItemEnum, cases: &[Case]) -> TokenStream {
    let constants = cases.iter().map(|case| {
        let attrs = &case.variant.attrs;
        let name = constant_name(case);
        let bits = case.variant.discriminant.as_ref().map_or(quote!(0), |(_, bits)| quote!(#bits));
        quote!(#(#attrs)* pub const #name: Self = Self(#bits);)
    });
    let declaration = declare(attrs, vis, "struct", ident, quote!((u64);));
    quote! {
        #[derive(Default)]
        #declaration

        #[allow(dead_code)]
        impl #ident {
            #(#constants)*

            /// Whether every flag of `other` is set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            const fn bits(self) -> u64 {
                self.0
            }

            fn from_bits(bits: u64) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(Self(bits))
            }
        }

        impl ::core::ops::BitOr for #ident {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl ::core::ops::BitAnd for #ident {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }
    }
}

/// Makes the Rust type a subject of constraints, and a member for its dialect to list.
fn glue(core: &Core, item: &ItemEnum, cases: &[Case], options: &Options) -> TokenStream {
    let ident = &item.ident;
    let is_set = options.flags.is_present();
    let keywords: Vec<&str> = cases.iter().map(|case| &*case.keyword).collect();
    let values =
        cases.iter().map(|case| if is_set { constant_name(case) } else { case.variant.ident.clone() });
    let separator = optional(is_set.then(|| options.separator.as_ref().map_or(", ".into(), LitStr::value)));
    let (storage, member) = match &options.name {
        Some(name) => {
            let angled = !options.bare.is_present();
            let documentation = documentation(&item.attrs);
            let syntax = if angled { format!("<{}>", keywords.join(" | ")) } else { keywords.join(" | ") };
            let member = quote! {
                static __ATTRIBUTE: #core::AttributeDefinition = #core::AttributeDefinition {
                    __non_exhaustive: (),
                    name: #name,
                    documentation: #documentation,
                    syntax: #syntax,
                    parameters: &["value"],
                    alias: ::core::option::Option::None,
                    parse: |parser| __ENUM.parse_after_name(parser),
                    print: |attribute, printer| __ENUM.print_after_name(attribute, printer),
                    interfaces: &[],
                    ty: ::core::option::Option::None,
                };

                impl #core::AttributeDeclaration for #ident {
                    const NAMES: &'static [&'static str] = &[#name];
                    const DEFINITION: &'static #core::AttributeDefinition = &__ATTRIBUTE;
                }
            };
            (quote!(Dialect { definition: &__ATTRIBUTE, angled: #angled }), member)
        }
        None => {
            let is_stated = |name: &&str| options.integer.as_ref().is_some_and(|ty| ty.is_ident(name));
            let name = ["i8", "i16", "i32"].into_iter().find(is_stated).unwrap_or("i64");
            let ty = Ident::new(&name.to_uppercase(), proc_macro2::Span::call_site());
            (quote!(Integer(#core::Type::#ty)), quote!())
        }
    };
    let description = match &options.name {
        Some(name) => format!("a `#{}` attribute", name.value()),
        None => format!("the integer of one of `{}`", keywords.join("`, `")),
    };
    quote! {
        const _: () = {
            static __ENUM: #core::__private::EnumDefinition = #core::__private::EnumDefinition {
                cases: &[#((#keywords, #ident::#values.bits())),*],
                separator: #separator,
                storage: #core::__private::EnumStorage::#storage,
            };

            #member

            #[allow(dead_code)]
            impl #ident {
                /// The case that the text spells so.
                pub fn from_keyword(keyword: &str) -> ::core::option::Option<Self> {
                    Self::from_bits(__ENUM.bits_of(keyword)?)
                }

                /// The attribute that holds this value.
                pub fn to_attribute(self, cx: &#core::Context) -> #core::Attribute {
                    __ENUM.attribute(self.bits(), cx)
                }

                /// The value that an attribute holds, if it is of this kind.
                pub fn from_attribute(attribute: #core::Attribute, cx: &#core::Context) -> ::core::option::Option<Self> {
                    Self::from_bits(__ENUM.bits(attribute, cx)?)
                }
            }

            impl ::core::fmt::Display for #ident {
                fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __ENUM.spell(self.bits(), formatter)
                }
            }

            impl #core::AttributeView for #ident {
                const DESCRIPTION: &'static str = #description;

                fn from_attribute(attribute: #core::Attribute, cx: &#core::Context) -> ::core::option::Option<Self> {
                    Self::from_bits(__ENUM.bits(attribute, cx)?)
                }
            }

            impl #core::constraints::Subject for #ident {
                type Value = Self;
                type Root = #core::Attribute;

                fn name() -> ::std::string::String {
                    ::core::convert::Into::into(#description)
                }

                fn view(term: #core::constraints::Term, cx: &#core::Context) -> ::core::option::Option<Self> {
                    term.as_attribute(cx)
                }

                fn to_term(value: Self, cx: &#core::Context) -> #core::constraints::Term {
                    value.to_attribute(cx).into()
                }

                fn starts(parser: &#core::Parser<'_>) -> bool {
                    __ENUM.starts(parser)
                }

                fn parse(parser: &mut #core::Parser<'_>) -> #core::ParseResult<#core::constraints::Term> {
                    __ENUM.parse(parser).map(::core::convert::Into::into)
                }

                fn print(term: #core::constraints::Term, printer: &mut #core::Printer<'_>) {
                    __ENUM.print(term.to_attribute(printer.context()), printer)
                }
            }
        };
    }
}
