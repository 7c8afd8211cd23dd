//! `#[irdl_dialect]`.

use darling::FromMeta;
use darling::util::Flag;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Fields, ItemStruct, LitStr, Path};

use crate::errors::Errors;
use crate::options::{self, Hook, Listed};
use crate::support::{
    Core, at_compile_time, declare, documentation, is_keyword, local, optional, refusal, spelling,
};
use crate::unlisted;

#[derive(FromMeta, Default)]
#[darling(default)]
struct Options {
    name: Option<LitStr>,
    ops: Listed<Path>,
    types: Listed<Path>,
    attributes: Listed<Path>,
    materialize_constant: Option<Hook>,
    partial: Flag,
    #[darling(rename = "crate")]
    core: Option<Path>,
}

pub fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let options: Options = options::read(options, &mut errors);
    let Some(item) =
        options::read_item::<ItemStruct>(item, "a dialect is declared as a unit `struct`", &mut errors)
    else {
        return errors.finish(quote!());
    };
    if !matches!(item.fields, Fields::Unit) || !item.generics.params.is_empty() {
        errors.on(&item.ident, format!("a dialect holds no data: write `struct {};`", item.ident));
    }
    match &options.name {
        None => errors.on(&item.ident, "the dialect needs a name: write `#[irdl_dialect(name = \"...\")]`"),
        Some(name) if !is_keyword(&name.value()) || name.value().contains('.') => {
            errors.on(name, "a dialect's name is one word of letters, digits and `_`");
        }
        Some(_) => {}
    }
    let code = emit(&item, &options, errors.count() == 0);
    errors.finish(code)
}

fn emit(item: &ItemStruct, options: &Options, is_sound: bool) -> TokenStream {
    let ItemStruct { attrs, vis, ident, .. } = item;
    let core = Core::find(options.core.as_ref());
    let name = options.name.as_ref().map(LitStr::value).unwrap_or_default();
    let documentation = documentation(attrs);
    let partial = options.partial.is_present();
    let project = |members: &Listed<Path>, declaration: TokenStream| -> Vec<TokenStream> {
        members
            .0
            .iter()
            .map(|member| quote_spanned!(member.span()=> <#member as #core::#declaration>))
            .collect()
    };
    let ops = project(&options.ops, quote!(__private::IsOp));
    let types = project(&options.types, quote!(TypeDeclaration));
    let attributes = project(&options.attributes, quote!(AttributeDeclaration));
    let hook = "materialize_constant";
    let materialize =
        optional(options.materialize_constant.as_ref().map(|it| it.function(&core, ident, hook, hook)));
    let checks = [(&options.ops, &ops), (&options.types, &types), (&options.attributes, &attributes)].map(
        |(members, projections)| is_sound.then(|| membership_checks(&core, &name, &members.0, projections)),
    );
    let in_scope = is_sound.then(|| in_scope(&core, item, &name, [&ops, &types, &attributes]));
    let is_unlisted = is_sound && options.materialize_constant.is_none();
    let unlisted_hook =
        is_unlisted.then(|| at_compile_time(unlisted::refuse_hooks(&core, &[(ident, vec![hook])])));
    let declaration = declare(attrs, vis, "struct", ident, quote!(;));
    quote! {
        #declaration

        impl #core::Dialect for #ident {
            fn definition(&self) -> &'static #core::DialectDefinition {
                static DEFINITION: #core::DialectDefinition = #core::DialectDefinition {
                    name: #name,
                    documentation: #documentation,
                    ops: &[#(#ops::DEFINITIONS),*],
                    loaded_ops: &[],
                    types: &[#(#types::DEFINITION),*],
                    attributes: &[#(#attributes::DEFINITION),*],
                    materialize_constant: #materialize,
                    materialize_loaded: ::core::option::Option::None,
                    partial: #partial,
                };
                &DEFINITION
            }
        }

        #(#checks)*
        #in_scope
        #unlisted_hook
    }
}

/// Lets each declaration that has the dialect in scope check that it is listed.
fn in_scope(core: &Core, item: &ItemStruct, name: &str, lists: [&Vec<TokenStream>; 3]) -> TokenStream {
    let ident = &item.ident;
    let finder = format_ident!("__{ident}InScope");
    let receiver = unlisted::dialect_named(core, name);
    let lists = lists.map(|projections| quote!(&[#(#projections::NAMES),*]));
    quote! {
        #[allow(dead_code)]
        trait #finder: ::core::marker::Sized {
            fn dialect_in_scope(self) -> #ident {
                ::core::unreachable!()
            }
        }

        impl #finder for #receiver {}

        impl #core::__private::unlisted::Members for #ident {
            const LISTS: ::core::option::Option<[&'static [&'static [&'static str]]; 3]> =
                ::core::option::Option::Some([#(#lists),*]);
        }
    }
}

fn membership_checks(
    core: &Core,
    dialect: &str,
    members: &[Path],
    projections: &[TokenStream],
) -> TokenStream {
    if members.is_empty() {
        return quote!();
    }
    let prefix = format!("{dialect}.");
    let names = local("names");
    let checks = members.iter().enumerate().map(|(index, member)| {
        let written = spelling(member);
        refusal(core, member.span(), "dialect_member", quote!(#names, #index, #written, #prefix))
    });
    at_compile_time(quote! {
        let #names: &[&[&str]] = &[#(#projections::NAMES),*];
        #(#checks)*
    })
}
