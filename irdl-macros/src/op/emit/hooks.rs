//! The table of an op's hooks, each wrapped to take an untyped op.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::requirements::{self, Verifiers};
use crate::op::model::{Count, Handle, OpModel, Options, Role};
use crate::options::Hook;
use crate::support::{local, optional, respan};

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

/// As [`adapter`], for a function that has a name. If it does not have the `signature`, which is a module of `signatures`,
/// the error at `span` says what to write.
fn explaining_adapter(
    op: &OpModel,
    handle: &Handle,
    (function, span): (&TokenStream, Span),
    signature: &str,
    parameter_count: usize,
) -> TokenStream {
    let core = &op.core;
    let ident = &handle.ident;
    let untyped = local("op");
    let signature = Ident::new(signature, Span::call_site());
    let names: Vec<Ident> = (0..parameter_count).map(|index| local(&format!("argument{index}"))).collect();
    let typed = quote!(<#ident as #core::OpDeclaration>::wrap(#untyped));
    // Every part of the call has one span, so that a mistake in it is reported once.
    let signatures = respan(quote!(#core::__private::signatures::#signature), span);
    let run = quote_spanned!(span=> #signatures::Call(#typed, #function).run(#(#names),*));
    quote!(|#untyped, #(#names),*| {
        #[allow(unused_imports)]
        use #core::__private::signatures::#signature::Mismatch as _;
        #run
    })
}

/// The `Hooks` of the op to which the options of `handles` apply.
pub fn emit(op: &OpModel, handles: &[&Handle], is_sound: bool) -> TokenStream {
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
            let hook = pick(&handle.options).as_ref()?;
            let function = hook.function(core, &handle.ident, name, stand_in);
            if hook.is_named() {
                return Some(explaining_adapter(
                    op,
                    handle,
                    (&function, hook.span),
                    stand_in,
                    parameters.len(),
                ));
            }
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
            if matches!(pattern, Expr::Path(_)) {
                return explaining_adapter(
                    op,
                    handle,
                    (&quote!(#pattern), pattern.span()),
                    "canonicalize",
                    1,
                );
            }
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
    let Verifiers { on_entry, on_exit, statements } =
        if is_sound { requirements::emit(op, handles) } else { Verifiers::default() };
    quote!(#core::__private::Hooks {
        spelled_as_attributes: &[],
        parsers: __PARSERS,
        print: __PRINTER,
        verify: &[#(#on_entry,)* #(#verify),*],
        verify_regions: &[#(#on_exit,)* #(#verify_regions),*],
        requirements: &[#(#statements),*],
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
