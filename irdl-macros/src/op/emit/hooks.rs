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
    let ir = quote!(&#core::Ir);
    let namer = quote!(&mut #core::Namer);
    // The adapters of one hook, the most general first. `stand_in` explains the method if it is missing.
    let adapters = |pick: fn(&Options) -> &Option<Hook>,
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

    // Every verifier runs: those of shared fields, of the family and of the member.
    let verified = quote!(#core::Verified);
    let verify = adapters(|it| &it.verify, "verify", "verify", only_ir, verified.clone());
    let verify_regions =
        adapters(|it| &it.verify_regions, "verify_regions", "verify_regions", only_ir, verified);

    // Of each other hook only the most specific counts, which is the last.
    let types = quote!(::core::result::Result<#core::List<#core::Type>, #core::Diagnostic>);
    let name = "infer_result_types";
    let infer = optional(adapters(|it| &it.infer_result_types, name, name, only_ir, types).pop());
    let name = "name_results";
    let parameters = [ir.clone(), namer.clone()];
    let name_results = optional(adapters(|it| &it.name_results, name, name, &parameters, quote!(())).pop());
    let name = "name_arguments";
    let parameters = [ir.clone(), quote!(#core::Region), namer];
    let name_arguments =
        optional(adapters(|it| &it.name_arguments, name, name, &parameters, quote!(())).pop());
    let result_counts: Vec<Count> = op.fields_of(Role::Result).map(|field| field.count).collect();
    let fold = if result_counts == [Count::One] {
        let output = quote!(::core::option::Option<#core::Folded>);
        let fold_one = adapters(|it| &it.fold, "fold", "fold_one", only_ir, output).pop();
        fold_one.map(|fold| quote!(|op, ir| #core::__private::access::fold_one(op, ir, #fold)))
    } else {
        let output = quote!(::core::option::Option<#core::List<#core::Folded>>);
        adapters(|it| &it.fold, "fold", "fold_many", only_ir, output).pop()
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
    let pattern_names =
        handles.iter().flat_map(|handle| handle.options.canonicalize.0.iter()).map(pattern_name);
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
        pattern_names: &[#(#pattern_names),*],
    })
}

/// A pattern is called as its function is, without the path.
fn pattern_name(pattern: &syn::Expr) -> String {
    let last = if let syn::Expr::Path(function) = pattern { function.path.segments.last() } else { None };
    last.map_or_else(|| "unnamed".into(), |segment| segment.ident.to_string())
}
