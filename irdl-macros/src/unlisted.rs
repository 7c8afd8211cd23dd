//! The checks for what is written but not listed: a hook, or a member of a dialect.
//!
//! `irdl_ir`'s module of the same name says how the compiler is made to tell.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::support::Core;

/// The lists of `#[irdl_dialect]`, in the order in which it states their names.
#[derive(Clone, Copy)]
pub enum MemberList {
    Ops,
    Types,
    Attributes,
}

/// Refuses a function of `owner` that is named as one of the `hooks`, which its attribute does not list.
pub fn refuse_hooks(core: &Core, owner: &Ident, hooks: &[&str]) -> TokenStream {
    // The check stands in a module of its own, from where a relative path would lead astray.
    if hooks.is_empty() || !core.is_absolute() {
        return quote!();
    }
    let sizes = hooks.iter().map(|&hook| {
        let function = Ident::new(hook, Span::call_site());
        let option = match hook {
            "canonicalize" => format!("the option `canonicalize({owner}::canonicalize)`"),
            "parse" => "the options `parse, print`".into(),
            _ => format!("the option `{hook}`"),
        };
        let complaint = format!("`{owner}::{hook}` would never run: add {option}, or rename the function");
        quote!((::core::mem::size_of_val(&Owner::#function), #complaint))
    });
    let first = quote!(#core::__private::unlisted::first_defined(&[#(#sizes),*]));
    let refusal = quote_spanned!(owner.span()=>
        const _: () = if let ::core::option::Option::Some(complaint) = #first { ::core::panic!("{}", complaint) };
    );
    quote! {
        const _: () = {
            mod __hooks {
                #[allow(unused_imports)]
                use #core::__private::unlisted::NoHooks as _;

                pub(super) struct Carrier;
                type Owner = <Carrier as #core::__private::unlisted::Carrier>::Carried;
                #refusal
            }

            impl #core::__private::unlisted::Carrier for __hooks::Carrier {
                type Carried = #owner;
            }
        };
    }
}

/// Refuses a `member` with these full `names` if its dialect is in scope, and does not have it in `list`.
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
    let is_left_out = quote!(#core::__private::unlisted::is_left_out(|| #receiver.dialect_in_scope(), #position, &[#(#names),*]));
    let import = quote!(#[allow(unused_imports)] use #core::__private::unlisted::NoDialect as _;);
    quote_spanned!(member.span()=> const _: () = { #import if #is_left_out { ::core::panic!("{}", #complaint) } };)
}

/// The unit struct through which a member finds the dialect of this name.
pub fn dialect_named(core: &Core, name: &str) -> TokenStream {
    quote!(#core::__private::unlisted::DialectNamed::<{ #core::__private::key(#name) }>)
}
