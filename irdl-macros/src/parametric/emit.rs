//! The code for a type or an attribute: its view, its definition, and the constraint on its parameters.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;
use syn::{ItemStruct, parse_quote};

use super::model::{Model, Parameter, Sort};
use super::syntax;
use crate::support::{at_compile_time, attempt, declare, documentation, local, optional, refusal, refuse_if};
use crate::unlisted::{self, MemberList};
use crate::written::{Count, applied, input, lower, option_of, projected, rule};

/// A declaration that is not `sound` gets its view and accessors, so that the code around it still compiles.
/// `rules` is the closure of its `require(...)`.
pub fn emit(model: &Model, rules: Option<TokenStream>, is_sound: bool) -> TokenStream {
    let ItemStruct { attrs, vis, ident, .. } = &model.item;
    let root = root(model);
    let reference = reference(model);
    let definition = definition(model, rules.filter(|_| is_sound), is_sound);
    let methods = methods(model);
    let view = view(model);
    let implementor = implementor(model);
    let assertions = is_sound.then(|| assertions(model));
    let (constraint_type, constraint) = parameter_constraint(model).unzip();
    let attributes = [attrs.clone(), vec![parse_quote!(#[doc = #reference])]].concat();
    let declaration = declare(&attributes, vis, "struct", ident, quote!((#root);));
    quote! {
        #declaration
        #constraint_type

        #[allow(dead_code, unused_mut, unused_parens, unused_variables, private_interfaces, private_bounds, non_snake_case, clippy::all)]
        const _: () = {
            #definition
            #methods
            #view
            #implementor
            #constraint
            #assertions
        };
    }
}

/// One of `irdl_ir`'s items that come in two, such as `TypeView` and `AttributeView`.
fn sorted(model: &Model, suffix: &str) -> Ident {
    format_ident!("{}{suffix}", if model.sort == Sort::Type { "Type" } else { "Attribute" })
}

fn root(model: &Model) -> TokenStream {
    let core = &model.core;
    let root = sorted(model, "");
    quote!(#core::#root)
}

fn full_name(model: &Model) -> String {
    model.options.name.as_ref().map(|name| name.value()).unwrap_or_default()
}

fn constraint(model: &Model, parameter: &Parameter) -> TokenStream {
    lower(&model.core, parameter.constraint.to_token_stream(), &[], false)
}

fn multiplicity(parameter: &Parameter) -> TokenStream {
    match parameter.count {
        Count::One => quote!(One),
        Count::Optional => quote!(Optional),
        _ => quote!(Variadic),
    }
}

/// The routine that does `action`, which is `store` or `load`, to the parameter's Rust value.
pub fn storage(model: &Model, parameter: &Parameter, action: &str) -> TokenStream {
    let routine = match parameter.count {
        Count::One => format_ident!("{action}_one"),
        Count::Optional => format_ident!("{action}_optional"),
        _ => format_ident!("{action}_list"),
    };
    let core = &model.core;
    let subject = projected(&model.core, "SubjectOf", constraint(model, parameter));
    quote!(#core::__private::parametric::#routine::<#subject>)
}

/// The type of the parameter's Rust value.
pub fn value_type(model: &Model, parameter: &Parameter) -> TokenStream {
    let core = &model.core;
    let item = projected(&model.core, "ValueOf", constraint(model, parameter));
    match parameter.count {
        Count::One => item,
        Count::Optional => option_of(item),
        _ => applied(quote!(#core::List), item),
    }
}

fn format_text(model: &Model) -> String {
    model.formats.first().map(|format| format.source.text()).unwrap_or_default()
}

/// The Markdown that follows the user's own doc comment.
fn reference(model: &Model) -> String {
    let rows = model.parameters.iter().map(|it| (it.name(), &*it.declaration, &*it.documentation));
    let table = crate::support::field_table(rows);
    format!("\n\n```text\n{}{} {}\n```\n\n{table}", model.sort.sigil(), full_name(model), format_text(model))
}

fn parameter(model: &Model, parameter: &Parameter) -> TokenStream {
    let core = &model.core;
    let cx = local("cx");
    let name = parameter.text_name();
    let default = match &parameter.options.default {
        Some(default) if parameter.count == Count::One => {
            let value = default.as_default(core, &parameter.constraint, &cx);
            let store = storage(model, parameter, "store");
            Some(quote!(|#cx| #store(#value, #cx)))
        }
        _ => None,
    };
    let default = optional(default);
    let multiplicity = multiplicity(parameter);
    let rule = rule(core, constraint(model, parameter));
    quote!(#core::__private::parametric::Parameter {
        name: #name, multiplicity: #core::Multiplicity::#multiplicity, rule: #rule, default: #default
    })
}

fn parser_and_printer(model: &Model, is_sound: bool) -> (TokenStream, TokenStream) {
    let core = &model.core;
    let ident = &model.item.ident;
    let options = &model.options;
    let hook = local("hook");
    let stream = local("stream");
    let handle = local("handle");
    if !is_sound {
        return (quote!(|_| ::core::unreachable!()), quote!(|_, _| ()));
    }
    let (Some(parse), Some(print)) = (&options.parse, &options.print) else {
        return (syntax::parser(model), syntax::printer(model));
    };
    let parse = parse.function(core, ident, "parse", "parse_parameters");
    let print = print.method(core, "print", "print_parameters");
    let parse = quote!(|#stream| {
        let #hook: fn(&mut #core::Parser<'_>) -> #core::ParseResult<#ident> = #parse;
        let #handle = #hook(#stream)?.0;
        __SCHEMA.check(#handle, #stream.context()).map(|()| #handle)
    });
    let print = quote!(|#handle, #stream| {
        let #hook: fn(#ident, &mut #core::Printer<'_>) = #print;
        #hook(#ident(#handle), #stream)
    });
    (parse, print)
}

fn definition(model: &Model, rules: Option<TokenStream>, is_sound: bool) -> TokenStream {
    let core = &model.core;
    let ident = &model.item.ident;
    let name = full_name(model);
    let owner = sorted(model, "");
    let definition = sorted(model, "Definition");
    let declaration = sorted(model, "Declaration");
    let documentation = documentation(&model.item.attrs);
    let format = format_text(model);
    let (parse, print) = parser_and_printer(model, is_sound);
    let ty = (model.sort == Sort::Attribute).then(|| {
        let ty = optional(model.self_type().map(|_| quote!(#core::__private::parametric::Schema::type_of)));
        quote!(ty: #ty)
    });
    let verify = optional(verifier(model, rules));
    // A typed attribute keeps its name, as its type follows that.
    let opening = model.formats.first().map_or(Some("<"), |format| syntax::opening(&format.elements));
    let opening = optional(if model.self_type().is_some() { None } else { opening });
    let self_type = optional(model.self_type());
    let parameters = model.parameters.iter().map(|it| parameter(model, it));
    let is_a_type = model.self_type().map(|index| {
        let condition =
            quote!(!::core::matches!(__PARAMETERS[#index].rule.kind, #core::constraints::Kind::Type));
        let message = "an attribute's own type needs a constraint on a type, such as `AnyType`";
        at_compile_time(refuse_if(model.parameters[index].constraint.span(), condition, message))
    });
    let is_a_type = if is_sound { is_a_type } else { None };
    let models = model.options.implements.0.iter().map(|interface| {
        let mut ident = ident.clone();
        ident.set_span(interface.span());
        quote::quote_spanned!(interface.span()=> <#ident as #interface>::MODEL)
    });
    let sigil = model.sort.sigil();
    let alias = optional(model.options.alias.as_ref().map(|alias| format!("{sigil}{}", alias.value())));
    // The name of an unsound declaration is left out, so that its dialect does not complain of it again.
    let listed = is_sound.then_some(&name);
    let parameter_names = model.parameters.iter().map(|parameter| parameter.text_name());
    quote! {
        const __PARAMETERS: &[#core::__private::parametric::Parameter] = &[#(#parameters),*];
        #is_a_type

        static __DEFINITION: #core::#definition = #core::#definition {
            __non_exhaustive: (),
            name: #name, documentation: #documentation, syntax: #format, parameters: &[#(#parameter_names),*], alias: #alias,
            parse: #parse, print: #print, interfaces: &[#(#models),*], #ty
        };

        static __SCHEMA: #core::__private::parametric::Schema = #core::__private::parametric::Schema {
            name: #name,
            owner: #core::__private::parametric::Owner::#owner(&__DEFINITION),
            parameters: __PARAMETERS,
            self_type: #self_type,
            opening: #opening,
            verify: #verify,
        };

        impl #core::#declaration for #ident {
            const NAMES: &'static [&'static str] = &[#listed];
            const DEFINITION: &'static #core::#definition = &__DEFINITION;
        }
    }
}

/// The closure that checks the `rules`, and then calls the hook `verify`.
fn verifier(model: &Model, rules: Option<TokenStream>) -> Option<TokenStream> {
    let core = &model.core;
    let ident = &model.item.ident;
    let own = model.options.verify.as_ref().map(|verify| verify.method(core, "verify", "verify_parameters"));
    let functions: Vec<TokenStream> = rules.into_iter().chain(own).collect();
    if functions.is_empty() {
        return None;
    }
    let [hook, term, cx] = ["hook", "term", "cx"].map(local);
    let call = attempt(quote!(#hook(#ident(#core::__private::parametric::Handle::of(#term)), #cx)));
    Some(quote!(|#term, #cx| {
        #(
            let #hook: fn(#ident, &#core::Context) -> #core::Verified = #functions;
            #call
        )*
        ::core::result::Result::Ok(())
    }))
}

/// The checks of what is written but not listed, and of the parameters' constraints.
fn assertions(model: &Model) -> TokenStream {
    let Model { core, options, .. } = model;
    let ident = &model.item.ident;
    let is_parameter = |name: &str| model.parameters.iter().any(|parameter| parameter.name() == name);
    let mut hooks = Vec::new();
    if options.verify.is_none() && !is_parameter("verify") {
        hooks.push("verify");
    }
    if options.parse.is_none() && options.format.is_none() && !is_parameter("parse") {
        hooks.push("parse");
    }
    let hooks = unlisted::refuse_hooks(core, &[(ident, hooks)]);
    let list = if model.sort == Sort::Type { MemberList::Types } else { MemberList::Attributes };
    let mut code = unlisted::refuse_member(core, ident, &[full_name(model)], list);
    for (index, parameter) in model.parameters.iter().enumerate() {
        let rule = quote!(__PARAMETERS[#index].rule);
        let name = parameter.name();
        code.extend(refusal(core, parameter.constraint.span(), "satisfiable", quote!(&#rule, #name)));
        code.extend(
            parameter.options.default.as_ref().and_then(|default| default.check_default(core, &rule, &name)),
        );
    }
    at_compile_time(quote!(#hooks #code))
}

fn methods(model: &Model) -> TokenStream {
    let core = &model.core;
    let ident = &model.item.ident;
    let noun = model.sort.noun();
    let cx = local("cx");
    let names: Vec<&Ident> = model.parameters.iter().map(|parameter| &parameter.ident).collect();
    let inputs: Vec<TokenStream> =
        model.parameters.iter().map(|it| input(core, it.count, constraint(model, it))).collect();
    let accessors = model.parameters.iter().enumerate().map(|(index, parameter)| {
        let ty = value_type(model, parameter);
        let load = storage(model, parameter, "load");
        let name = parameter.name();
        let summary = Some(parameter.documentation.clone()).filter(|text| !text.is_empty());
        let summary = summary.unwrap_or_else(|| format!("The parameter `{name}`."));
        let is_taken = matches!(&*name, "new" | "try_new");
        let accessor =
            if is_taken { format_ident!("get_{}", parameter.ident) } else { parameter.ident.clone() };
        quote! {
            #[doc = #summary]
            pub fn #accessor(self, #cx: &#core::Context) -> #ty {
                #load(#core::__private::parametric::values(self.0, #cx)[#index], #cx)
            }
        }
    });
    let unchecked =
        format!("The {noun} with these parameters, which the verifier checks once an op holds it.");
    let checked = format!("The {noun} with these parameters, or why they are not valid.");
    quote! {
        impl #ident {
            #[doc = #unchecked]
            #[track_caller]
            pub fn new(#cx: &#core::Context, #(#names: impl #inputs),*) -> Self {
                Self(__SCHEMA.make(&[#(<_ as #inputs>::into_stored(#names, #cx)),*], #cx))
            }

            #[doc = #checked]
            #[track_caller]
            pub fn try_new(
                #cx: &#core::Context, #(#names: impl #inputs),*
            ) -> ::core::result::Result<Self, #core::Diagnostic> {
                __SCHEMA.try_make(&[#(<_ as #inputs>::into_stored(#names, #cx)),*], #cx).map(Self)
            }

            #(#accessors)*
        }
    }
}

/// The conversions, and the implementations that make the view a constraint.
fn view(model: &Model) -> TokenStream {
    let core = &model.core;
    let ident = &model.item.ident;
    let root = root(model);
    let view = sorted(model, "View");
    let from = format_ident!("from_{}", model.sort.noun());
    let cast = format_ident!("as_{}", model.sort.noun());
    let description = format!("a `{}{}`", model.sort.sigil(), full_name(model));
    let only_value = model.parameters.is_empty().then(|| {
        quote!(const ONLY: ::core::option::Option<fn(&#core::Context) -> Self> = ::core::option::Option::Some(Self::new);)
    });
    quote! {
        impl ::core::ops::Deref for #ident {
            type Target = #root;

            fn deref(&self) -> &#root {
                &self.0
            }
        }

        impl ::core::convert::From<#ident> for #root {
            fn from(view: #ident) -> Self {
                view.0
            }
        }

        impl #core::#view for #ident {
            const DESCRIPTION: &'static str = #description;

            #[inline]
            fn #from(handle: #root, cx: &#core::Context) -> ::core::option::Option<Self> {
                __SCHEMA.owns(handle, cx).then_some(Self(handle))
            }
        }

        impl #core::constraints::Subject for #ident {
            type Value = Self;
            type Root = #root;
            #only_value

            fn name() -> ::std::string::String {
                ::core::convert::Into::into(#description)
            }

            fn view(term: #core::constraints::Term, cx: &#core::Context) -> ::core::option::Option<Self> {
                term.#cast(cx)
            }

            fn to_term(view: Self, _: &#core::Context) -> #core::constraints::Term {
                ::core::convert::Into::into(view.0)
            }

            fn starts(parser: &#core::Parser<'_>) -> bool {
                __SCHEMA.starts(parser)
            }

            fn parse(parser: &mut #core::Parser<'_>) -> #core::ParseResult<#core::constraints::Term> {
                __SCHEMA.parse(parser)
            }

            fn print(term: #core::constraints::Term, printer: &mut #core::Printer<'_>) {
                __SCHEMA.print(term, printer)
            }
        }
    }
}

/// What lets interfaces be implemented for the view.
fn implementor(model: &Model) -> TokenStream {
    let core = &model.core;
    let ident = &model.item.ident;
    let root = root(model);
    let target = sorted(model, "s");
    let routines = quote!(#core::__private::interface);
    let listed =
        model.options.implements.0.iter().map(|interface| crate::support::listing(core, interface, ident));
    quote! {
        #(#listed)*

        #[diagnostic::do_not_recommend]
        impl #routines::Implementor<#root> for #ident {
            const TARGET: #routines::Target = #routines::Target::#target(#root::is::<Self>);

            fn receive(receiver: #routines::Receiver<#root>) -> Self {
                Self(receiver.root)
            }
        }
    }
}

/// The struct `NameOf<...>` and its implementation, if there are parameters to constrain.
fn parameter_constraint(model: &Model) -> Option<(TokenStream, TokenStream)> {
    if model.parameters.is_empty() {
        return None;
    }
    let core = &model.core;
    let ItemStruct { vis, ident, .. } = &model.item;
    let name = format_ident!("{ident}Of");
    let routines = quote!(#core::__private::parameter_rules);
    let generics: Vec<Ident> = (0..model.parameters.len()).map(|index| format_ident!("P{index}")).collect();
    let names: Vec<String> =
        model.parameters.iter().map(|parameter| format!("`{}`", parameter.name())).collect();
    let summary = format!(
        "A [`{ident}`] whose parameters satisfy these constraints, in the order {}.",
        names.join(", ")
    );
    let multiplicities = model.parameters.iter().map(multiplicity);
    let declaration = quote! {
        #[doc = #summary]
        #[allow(dead_code)]
        #vis struct #name<#(#generics = #core::Attribute),*>(::core::marker::PhantomData<(#(#generics,)*)>);
    };
    let implementation = quote! {
        const __MULTIPLICITIES: &[#core::Multiplicity] = &[#(#core::Multiplicity::#multiplicities),*];

        impl<#(#generics: #core::constraints::Constraint),*> #name<#(#generics),*> {
            const RULES: &'static [#core::constraints::Rule] = &[#(#core::constraints::Rule::of::<#generics>()),*];
        }

        impl<#(#generics: #core::constraints::Constraint),*> #core::constraints::Constraint for #name<#(#generics),*> {
            type Subject = #ident;
            const BINDS: #core::constraints::Variables = #routines::binds(__MULTIPLICITIES, Self::RULES);
            const INFERS: #core::constraints::Inference = #routines::infers(__MULTIPLICITIES, Self::RULES);

            fn verify(view: #ident, bindings: &#core::constraints::Bindings<'_>) -> bool {
                #routines::ParameterRules(&__SCHEMA, Self::RULES).verify(view.0, bindings)
            }

            fn describe(bindings: &#core::constraints::Bindings<'_>) -> ::std::string::String {
                #routines::ParameterRules(&__SCHEMA, Self::RULES).describe(bindings)
            }

            fn bind(view: #ident, bindings: &mut #core::constraints::Bindings<'_>) {
                #routines::ParameterRules(&__SCHEMA, Self::RULES).bind(view.0, bindings)
            }

            fn infer(bindings: &#core::constraints::Bindings<'_>) -> ::core::option::Option<#ident> {
                #routines::ParameterRules(&__SCHEMA, Self::RULES).infer(bindings).map(#ident)
            }
        }
    };
    Some((declaration, implementation))
}
