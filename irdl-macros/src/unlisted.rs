//! The checks for what is written but not listed: a hook, or a member of a dialect.
//!
//! `irdl_ir`'s module of the same name says how the compiler is made to tell.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use crate::support::Core;

/// The lists of `#[irdl_dialect]`, in the order in which it states their names.
#[derive(Clone, Copy)]
pub enum MemberList {
    Ops,
    Types,
    Attributes,
}

/// The hooks, in the order of their bits in `irdl_ir`'s `NoHooks`.
const HOOKS: [&str; 9] = [
    "verify",
    "verify_regions",
    "fold",
    "infer_result_types",
    "name_results",
    "name_arguments",
    "parse",
    "canonicalize",
    "materialize_constant",
];

/// Refuses a function of an owner that is named as one of its hooks, which its attribute does not list.
pub fn refuse_hooks(core: &Core, owners: &[(&Ident, Vec<&str>)]) -> TokenStream {
    // The check stands in a module of its own, from where a relative path would lead astray.
    if !core.is_absolute() {
        return quote!();
    }
    let aliases: Vec<Ident> = (0..owners.len()).map(|index| format_ident!("Owner{index}")).collect();
    let refusals = owners.iter().zip(&aliases).map(|((owner, hooks), alias)| {
        let bits = HOOKS.iter().enumerate().filter(|(_, hook)| hooks.contains(hook));
        let unlisted: usize = bits.map(|(bit, _)| 1 << bit).sum();
        let functions = hooks.iter().map(|hook| Ident::new(hook, Span::call_site()));
        let paths = quote!((#(#alias::#functions,)*));
        let name = owner.to_string();
        quote_spanned!(owner.span()=> refuse_hooks(#paths, #unlisted, #name);)
    });
    let owners = owners.iter().map(|(owner, _)| owner);
    // The trait carries the types into the module, which could not name one that is declared in a function.
    quote! {
        mod __hooks {
            #[allow(unused_imports)]
            use #core::__private::unlisted::{NoHooks as _, refuse_hooks};

            pub(super) trait Owners { #(type #aliases;)* }
            #(type #aliases = <() as Owners>::#aliases;)*
            const _: () = { #(#refusals)* };
        }

        impl __hooks::Owners for () { #(type #aliases = #owners;)* }
    }
}

/// The statement that refuses a `member` with these full `names` if its dialect is in scope, and does not have it in `list`.
pub fn refuse_member(core: &Core, member: &Ident, names: &[String], list: MemberList) -> TokenStream {
    let Some((dialect, _)) = names.first().and_then(|name| name.split_once('.')) else { return quote!() };
    let prefix = format!("{dialect}.");
    let names = names.iter().filter(|name| name.starts_with(&prefix));
    let position = list as usize;
    let option = ["ops", "types", "attributes"][position];
    let complaint = format!(
        "the dialect `{dialect}` does not list `{member}`, so its text could not be read: add it to `{option}(...)` in the `#[irdl_dialect]`"
    );
    let receiver = dialect_named(core, dialect);
    let arguments = quote!(|| #receiver.dialect_in_scope(), #position, &[#(#names),*], #complaint);
    let import = quote!(#[allow(unused_imports)] use #core::__private::unlisted::NoDialect as _;);
    let core = core.at(member.span());
    quote_spanned!(member.span()=> #import #core::__private::unlisted::refuse_left_out(#arguments);)
}

/// The unit struct through which a member finds the dialect of this name.
pub fn dialect_named(core: &Core, name: &str) -> TokenStream {
    quote!(#core::__private::unlisted::DialectNamed::<{ #core::__private::key(#name) }>)
}
