//! Tells the compiler which interfaces an op lists, since an `impl` of any other is refused.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use crate::op::model::{Handle, OpModel};

fn listed(handle: &Handle) -> impl Iterator<Item = String> {
    handle.options.implements.0.iter().filter_map(|path| Some(path.segments.last()?.ident.to_string()))
}

pub fn emit(op: &OpModel) -> TokenStream {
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
