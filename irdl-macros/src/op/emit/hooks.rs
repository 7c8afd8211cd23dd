//! The table of an op's hooks, each wrapped to take an untyped op.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::definition::{Layer, Settings};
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

/// Sets the `Hooks` to which a layer of the definition adds.
pub fn emit(op: &OpModel, layer: Layer, is_sound: bool, settings: &mut Settings) {
    let core = &op.core;
    let ir = quote!(&#core::Ir);
    let namer = quote!(&mut #core::Namer);
    // The adapters of one hook, the most general first. `stand_in` explains the method if it is missing.
    let adapters = |handles: &[&Handle],
                    pick: fn(&Options) -> &Option<Hook>,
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
    let has_verifier =
        |it: &Options| it.verify.is_some() || it.verify_regions.is_some() || !it.require.0.is_empty();
    if layer.is_first() || layer.adds(has_verifier) {
        let Verifiers { on_entry, on_exit, statements } =
            if is_sound { requirements::emit(op, layer.all) } else { Verifiers::default() };
        let verified = quote!(#core::Verified);
        let verify = adapters(layer.all, |it| &it.verify, "verify", "verify", only_ir, verified.clone());
        let name = "verify_regions";
        let verify_regions = adapters(layer.all, |it| &it.verify_regions, name, name, only_ir, verified);
        settings.list(quote!(hooks.verify), [on_entry, verify].concat());
        settings.list(quote!(hooks.verify_regions), [on_exit, verify_regions].concat());
        settings.list(quote!(hooks.requirements), statements);
    }

    // Of each other hook only the most specific counts, which is the last.
    let added = layer.added;
    let mut set = |hook: TokenStream, adapter: Option<TokenStream>| {
        settings.set_if_some(hook, adapter.map(|adapter| optional(Some(adapter))));
    };
    let types = quote!(::core::result::Result<#core::List<#core::Type>, #core::Diagnostic>);
    let name = "infer_result_types";
    set(
        quote!(hooks.infer_result_types),
        adapters(added, |it| &it.infer_result_types, name, name, only_ir, types).pop(),
    );
    let name = "name_results";
    let parameters = [ir.clone(), namer.clone()];
    set(
        quote!(hooks.name_results),
        adapters(added, |it| &it.name_results, name, name, &parameters, quote!(())).pop(),
    );
    let name = "name_arguments";
    let parameters = [ir.clone(), quote!(#core::Region), namer];
    set(
        quote!(hooks.name_arguments),
        adapters(added, |it| &it.name_arguments, name, name, &parameters, quote!(())).pop(),
    );
    let result_counts: Vec<Count> = op.fields_of(Role::Result).map(|field| field.count).collect();
    let fold = if result_counts == [Count::One] {
        let output = quote!(::core::option::Option<#core::Folded>);
        let fold_one = adapters(added, |it| &it.fold, "fold", "fold_one", only_ir, output).pop();
        fold_one.map(|fold| quote!(|op, ir| #core::__private::access::fold_one(op, ir, #fold)))
    } else {
        let output = quote!(::core::option::Option<#core::List<#core::Folded>>);
        adapters(added, |it| &it.fold, "fold", "fold_many", only_ir, output).pop()
    };
    set(quote!(hooks.fold), fold);

    if layer.adds(|it| !it.canonicalize.0.is_empty()) {
        patterns(op, layer.all, settings);
    }
}

fn patterns(op: &OpModel, handles: &[&Handle], settings: &mut Settings) {
    let core = &op.core;
    let mut adapters = Vec::new();
    let mut names = Vec::new();
    for handle in handles {
        for pattern in &handle.options.canonicalize.0 {
            let function = quote!(#pattern);
            adapters.push(if matches!(pattern, Expr::Path(_)) {
                explaining_adapter(op, handle, (&function, pattern.span()), "canonicalize", 1)
            } else {
                adapter(op, handle, &function, &[quote!(&mut #core::Rewriter<'_>)], quote!(#core::Matched))
            });
            names.push(pattern_name(pattern));
        }
    }
    settings.list(quote!(hooks.canonicalize), adapters);
    settings.list(quote!(hooks.pattern_names), names);
}

/// A pattern is called as its function is, without the path.
fn pattern_name(pattern: &syn::Expr) -> String {
    let last = if let syn::Expr::Path(function) = pattern { function.path.segments.last() } else { None };
    last.map_or_else(|| "unnamed".into(), |segment| segment.ident.to_string())
}
