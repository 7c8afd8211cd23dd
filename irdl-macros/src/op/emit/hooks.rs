//! The table of an op's hooks, each wrapped to take an untyped op.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::op::model::{Count, Handle, OpModel, Options, Role};
use crate::options::Hook;
use crate::support::{local, optional};

/// A closure on an untyped op, which calls `function` on the typed handle.
pub fn adapter(
    op: &OpModel,
    handle: &Handle,
    function: &TokenStream,
    parameters: &[TokenStream],
    output: TokenStream,
) -> TokenStream {
    let core = &op.core;
    let ident = &handle.ident;
    let untyped = local("op");
    let hook = local("hook");
    let names: Vec<Ident> = (0..parameters.len()).map(|index| local(&format!("argument{index}"))).collect();
    quote!(|#untyped, #(#names),*| {
        let #hook: fn(#ident, #(#parameters),*) -> #output = #function;
        #hook(<#ident as #core::OpDeclaration>::wrap(#untyped), #(#names),*)
    })
}

/// The `Hooks` of the op to which the options of `handles` apply.
pub fn emit(op: &OpModel, handles: &[&Handle]) -> TokenStream {
    let core = &op.core;
    let (ir, namer) = (quote!(&#core::Ir), quote!(&mut #core::Namer));
    let all = |pick: fn(&Options) -> &Option<Hook>,
               name: &str,
               stand_in: &str,
               parameters: &[TokenStream],
               output: TokenStream| {
        let adapt = |handle: &&Handle| {
            let function = pick(&handle.options).as_ref()?.function(core, &handle.ident, name, stand_in);
            Some(adapter(op, handle, &function, parameters, output.clone()))
        };
        handles.iter().filter_map(adapt).collect::<Vec<_>>()
    };
    let only_ir = std::slice::from_ref(&ir);
    let verify = all(|it| &it.verify, "verify", "verify", only_ir, quote!(#core::Verified));
    let verify_regions =
        all(|it| &it.verify_regions, "verify_regions", "verify_regions", only_ir, quote!(#core::Verified));
    let types = quote!(::core::result::Result<#core::List<#core::Type>, #core::Diagnostic>);
    let infer = optional(
        all(|it| &it.infer_result_types, "infer_result_types", "infer_result_types", only_ir, types).pop(),
    );
    let name_results = optional(
        all(|it| &it.name_results, "name_results", "name_results", &[ir.clone(), namer.clone()], quote!(()))
            .pop(),
    );
    let parameters = [ir.clone(), quote!(#core::Region), namer];
    let name_arguments = optional(
        all(|it| &it.name_arguments, "name_arguments", "name_arguments", &parameters, quote!(())).pop(),
    );
    let fold = match op.fields_of(Role::Result).map(|field| field.count).collect::<Vec<_>>()[..] {
        [Count::One] => {
            all(|it| &it.fold, "fold", "fold_one", only_ir, quote!(::core::option::Option<#core::Folded>))
                .pop()
                .map(|fold| quote!(|op, ir| #core::__private::access::fold_one(op, ir, #fold)))
        }
        _ => all(
            |it| &it.fold,
            "fold",
            "fold_many",
            only_ir,
            quote!(::core::option::Option<#core::List<#core::Folded>>),
        )
        .pop(),
    };
    let fold = optional(fold);
    let canonicalize = handles.iter().flat_map(|handle| {
        let patterns = handle.options.canonicalize.0.iter();
        patterns.map(|pattern| {
            adapter(
                op,
                handle,
                &quote!(#pattern),
                &[quote!(&mut #core::Rewriter<'_>)],
                quote!(#core::Matched),
            )
        })
    });
    quote!(#core::__private::Hooks {
        parsers: __PARSERS,
        print: __PRINTER,
        verify: &[#(#verify),*],
        verify_regions: &[#(#verify_regions),*],
        infer_result_types: #infer,
        name_results: #name_results,
        name_arguments: #name_arguments,
        fold: #fold,
        canonicalize: &[#(#canonicalize),*],
    })
}
