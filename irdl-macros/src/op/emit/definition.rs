//! The static `OpDefinition` of each op.
//!
//! The compiler's time grows with the code that is emitted, so a definition is made in layers. Each copies the one before,
//! and sets only what it changes:
//!
//! ```text
//! EMPTY_OP  ->  __FIELDS  ->  __COMMON (a family's own options)  ->  __DEFINITIONS[member]
//! ```
//!
//! `__FIELDS` has no hooks. The signature of `build` can thus depend on it, although hooks may call `build`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::{hooks, parser, printer, tables};
use crate::op::model::*;
use crate::support::{documentation, local, optional, spelling};

/// The assignments by which one layer differs from the one before.
pub struct Settings {
    definition: Ident,
    assignments: TokenStream,
}

impl Settings {
    fn new() -> Self {
        Self { definition: local("definition"), assignments: TokenStream::new() }
    }

    pub fn set(&mut self, field: TokenStream, value: impl ToTokens) {
        let definition = &self.definition;
        self.assignments.extend(quote!(#definition.#field = #value;));
    }

    pub fn set_if_some(&mut self, field: TokenStream, value: Option<impl ToTokens>) {
        if let Some(value) = value {
            self.set(field, value);
        }
    }

    /// Sets a list, unless it is empty.
    pub fn list(&mut self, field: TokenStream, items: impl IntoIterator<Item = impl ToTokens>) {
        let items = Vec::from_iter(items);
        if !items.is_empty() {
            self.set(field, quote!(&[#(#items),*]));
        }
    }

    /// The expression of the definition.
    fn upon(self, base: TokenStream) -> TokenStream {
        let Self { definition, assignments } = self;
        if assignments.is_empty() {
            return base;
        }
        quote!({ let mut #definition = #base; #assignments #definition })
    }
}

/// The options that one layer sets.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    /// The handles whose options hold once the layer is set, the most general first.
    pub all: &'a [&'a Handle],
    /// Those of them that the layer adds.
    pub added: &'a [&'a Handle],
}

impl Layer<'_> {
    /// Whether the layer adds an option that `has` finds. A list to which it adds is set anew as a whole.
    pub fn adds(self, has: impl Fn(&Options) -> bool) -> bool {
        self.added.iter().any(|handle| has(&handle.options))
    }

    /// Whether the layer has the struct's own options, with which go the rules that its fields state.
    pub fn is_first(self) -> bool {
        self.added.len() == self.all.len()
    }
}

pub fn emit(op: &OpModel, is_sound: bool) -> TokenStream {
    let core = &op.core;
    let mut fields = Settings::new();
    tables::emit(op, is_sound, &mut fields);
    let fields = fields.upon(quote!(__tables::EMPTY_OP));
    let handles = op.common();
    let common = options(op, Layer { all: &handles, added: &handles }, is_sound).upon(quote!(__FIELDS));
    let definitions = if op.members.is_empty() {
        quote!(static __DEFINITIONS: [#core::OpDefinition; 1] = [#common];)
    } else {
        let count = op.members.len();
        let members = op.members.iter().zip(op.ops()).map(|(member, all)| {
            let mut settings = options(op, Layer { all: &all, added: &[member] }, is_sound);
            if is_sound {
                tables::narrow(op, member, &mut settings);
            }
            settings.upon(quote!(__COMMON))
        });
        quote! {
            const __COMMON: #core::OpDefinition = #common;
            static __DEFINITIONS: [#core::OpDefinition; #count] = [#(#members),*];
        }
    };
    let spec = is_sound.then(|| spec_accessors(op));
    quote! {
        use #core::__private::tables as __tables;

        const __FIELDS: #core::OpDefinition = #fields;
        #definitions
        #spec
    }
}

/// The constants that the members of a family declare with `spec`, and the methods that find them.
fn spec_accessors(op: &OpModel) -> TokenStream {
    let Some(ty) = &op.own.options.spec_type else { return quote!() };
    let core = &op.core;
    let ident = &op.own.ident;
    let specs = op.members.iter().filter_map(|member| member.options.spec.as_ref().map(|spec| &spec.0));
    quote! {
        static __SPECS: &[#ty] = &[#(#specs),*];

        impl #ident {
            /// The constant that this member of the family declares.
            pub fn spec(self, ir: &#core::Ir) -> &'static #ty {
                &__SPECS[#core::__private::access::member_index(self.0.definition(ir), &__DEFINITIONS)]
            }

            /// The constant of the member that is being read, for its custom directives.
            #[allow(dead_code)]
            pub(crate) fn parsed_spec(parser: &#core::OpParser<'_>) -> &'static #ty {
                &__SPECS[#core::__private::access::member_index(parser.definition(), &__DEFINITIONS)]
            }
        }
    }
}

fn options(op: &OpModel, layer: Layer, is_sound: bool) -> Settings {
    let mut settings = Settings::new();
    let last = layer.all[layer.all.len() - 1];
    if op.members.is_empty() || !layer.is_first() {
        settings.set_if_some(quote!(name), last.options.name.as_ref());
        settings.list(quote!(aliases), &last.options.aliases.0);
        settings.set(quote!(documentation), documentation(&last.attributes));
    }
    let default_dialect = layer.added.iter().rev().find_map(|handle| handle.options.default_dialect.as_ref());
    settings.set_if_some(quote!(default_dialect), default_dialect);
    if is_sound {
        syntax(op, last, &mut settings);
    }
    if layer.adds(|options| !options.traits.0.is_empty()) {
        traits(op, layer.all, &mut settings);
    }
    if layer.is_first() || layer.adds(|options| !options.implements.0.is_empty()) {
        interfaces(op, layer.all, &mut settings);
    }
    hooks::emit(op, layer, is_sound, &mut settings);
    settings
}

/// The handle's custom form, if it has one.
fn syntax(op: &OpModel, handle: &Handle, settings: &mut Settings) {
    let core = &op.core;
    let options = &handle.options;
    let (parsers, printer) = if let (Some(parse), Some(print)) = (&options.parse, &options.print) {
        let print = hooks::adapter(
            op,
            handle,
            &print.function(core, &handle.ident, "print", "print"),
            &[quote!(&mut #core::OpPrinter<'_>)],
            quote!(()),
        );
        (vec![parse.function(core, &handle.ident, "parse", "parse")], print)
    } else if let Some(printed) = handle.formats.first() {
        let parsers = handle.formats.iter().map(|format| parser::emit(op, &format.elements));
        (parsers.collect(), printer::emit(op, &printed.elements))
    } else {
        return;
    };
    settings.set(quote!(format), optional(options.format.as_ref().map(|format| format.text())));
    settings.list(quote!(hooks.parsers), parsers);
    settings.set(quote!(hooks.print), optional(Some(printer)));
}

fn traits(op: &OpModel, handles: &[&Handle], settings: &mut Settings) {
    let core = &op.core;
    let models = handles.iter().flat_map(|handle| &handle.options.traits.0).map(|ty| {
        let name = spelling(ty);
        let core = core.at(ty.span());
        quote_spanned!(ty.span()=> <#ty as #core::__private::IsOpTrait>::MODEL.named(#name))
    });
    settings.list(quote!(traits), models);
    let definition = settings.definition.clone();
    settings.set(quote!(flags), quote!(#core::traits::Flags::of(#definition.traits)));
}

fn interfaces(op: &OpModel, handles: &[&Handle], settings: &mut Settings) {
    let core = &op.core;
    let listed = handles.iter().flat_map(|handle| {
        handle.options.implements.0.iter().map(|interface| {
            let mut ident = handle.ident.clone();
            ident.set_span(interface.span());
            quote_spanned!(interface.span()=> <#ident as #interface>::MODEL)
        })
    });
    let marked = op.marked_interfaces().map(|(_, interface)| {
        let ident = &op.own.ident;
        let interface = Ident::new(interface, Span::call_site());
        quote!(<#ident as #core::#interface>::MODEL)
    });
    settings.list(quote!(interfaces), marked.chain(listed));
}
