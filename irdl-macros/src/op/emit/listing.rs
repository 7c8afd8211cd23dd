//! Makes the compiler refuse what is written but not listed: an interface, a hook, or the op itself in its dialect.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::LitStr;

use crate::op::model::{Handle, OpModel, Options};
use crate::options::Hook;
use crate::support::mention;
use crate::unlisted::{self, MemberList};

fn listed(handle: &Handle) -> impl Iterator<Item = String> {
    handle.options.implements.0.iter().filter_map(|path| Some(path.segments.last()?.ident.to_string()))
}

pub fn emit(op: &OpModel, is_sound: bool) -> TokenStream {
    let mut code = interfaces(op);
    if is_sound {
        let owners: Vec<_> = op.handles().map(|handle| (&handle.ident, unlisted_hooks(op, handle))).collect();
        code.extend(unlisted::refuse_hooks(&op.core, &owners));
    }
    code
}

/// The check that the op's dialect lists it.
pub fn membership(op: &OpModel) -> TokenStream {
    let names: Vec<String> =
        op.handles().flat_map(|handle| &handle.options.name).map(LitStr::value).collect();
    unlisted::refuse_member(&op.core, &op.own.ident, &names, MemberList::Ops)
}

fn hooks(options: &Options) -> [(&'static str, &Option<Hook>); 7] {
    [
        ("verify", &options.verify),
        ("verify_regions", &options.verify_regions),
        ("fold", &options.fold),
        ("infer_result_types", &options.infer_result_types),
        ("name_results", &options.name_results),
        ("name_arguments", &options.name_arguments),
        ("parse", &options.parse),
    ]
}

/// The hooks for which a function of that name on `handle` would never run.
fn unlisted_hooks(op: &OpModel, handle: &Handle) -> Vec<&'static str> {
    let mut unlisted: Vec<&str> = hooks(&handle.options).iter().map(|(name, _)| *name).collect();
    unlisted.push("canonicalize");
    unlisted.retain(|&name| op.fields.iter().all(|field| field.name() != name));
    for other in op.shared.iter().chain(op.handles()) {
        // A member's hook may call the family's function of the same name.
        let may_call = other.ident == handle.ident || handle.ident == op.own.ident;
        for (listed, hook) in hooks(&other.options) {
            let Some(hook) = hook else { continue };
            unlisted.retain(|&name| !(hook.mentions(name) || (may_call && name == listed)));
        }
        for pattern in &other.options.canonicalize.0 {
            unlisted.retain(|name| mention(pattern.to_token_stream(), name).is_none());
        }
        // The op may be its own custom directive.
        if other.options.format.is_some() {
            unlisted.retain(|&name| name != "parse");
        }
    }
    unlisted
}

fn interfaces(op: &OpModel) -> TokenStream {
    let core = &op.core;
    let mut code = TokenStream::new();
    for handle in op.handles() {
        let ident = &handle.ident;
        let mut interfaces: BTreeSet<String> = listed(handle).collect();
        if *ident == op.own.ident {
            interfaces.extend(op.shared.iter().flat_map(listed));
            interfaces.extend(op.marked_interfaces().map(|(_, interface)| interface.to_owned()));
        }
        code.extend(interfaces.iter().map(|name| {
            quote! {
                #[diagnostic::do_not_recommend]
                impl #core::__private::Listed<{ #core::__private::key(#name) }, #core::__private::Unmarked> for #ident {}
            }
        }));
    }
    code
}
