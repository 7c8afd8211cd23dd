//! The code for an interface: the trait, its table of methods, and the handle that calls through the table.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Path, parse_quote};

use super::{Interface, Method, Root};
use crate::options::Expression;
use crate::support::{listing, local, optional};

pub fn emit(interface: &Interface) -> TokenStream {
    let declaration = interface.declaration();
    let handle = interface.handle_type();
    let view = interface.view();
    // Without a member that was refused, this would only add an error.
    let are_all_read = interface.methods.len() == interface.item.items.len();
    let forwarding = are_all_read.then(|| interface.forwarding());
    let upcasts = interface.supertraits.iter().enumerate().map(|(index, path)| interface.upcast(index, path));
    let implied =
        interface.options.implies.0.iter().map(|path| listing(&interface.core, path, &interface.handle()));
    quote!(#declaration #handle #view #forwarding #(#upcasts)* #(#implied)*)
}

/// The field of the table that holds the model of a supertrait.
fn supertrait_field(index: usize) -> Ident {
    format_ident!("__supertrait{index}")
}

impl Interface<'_> {
    fn handle(&self) -> Ident {
        format_ident!("Any{}", self.item.ident, span = Span::call_site())
    }

    fn table(&self) -> Ident {
        format_ident!("__{}Methods", self.item.ident, span = Span::call_site())
    }

    fn routines(&self) -> TokenStream {
        let core = &self.core;
        quote!(#core::__private::interface)
    }

    fn root_name(&self) -> &'static str {
        match self.root {
            Root::Op => "Op",
            Root::Type => "Type",
            Root::Attribute => "Attribute",
        }
    }

    /// One of `irdl_ir`'s items that come in three, such as `OpView`, `TypeView` and `AttributeView`.
    fn sorted(&self, suffix: &str) -> TokenStream {
        let core = &self.core;
        let name = format_ident!("{}{suffix}", self.root_name());
        quote!(#core::#name)
    }

    /// What the macro demands of each implementation that has this marker.
    fn bounds(&self, marker: TokenStream) -> [TokenStream; 3] {
        let core = &self.core;
        let routines = self.routines();
        let root = self.sorted("");
        let name = self.item.ident.to_string();
        [
            quote!(#routines::Implementor<#root>),
            self.sorted("View"),
            quote!(#core::__private::Listed<{ #core::__private::key(#name) }, #marker>),
        ]
    }

    fn declaration(&self) -> TokenStream {
        let core = &self.core;
        let model = self.model();
        let mut declared = self.item.clone();
        declared.generics = parse_quote!(<Marker: ?::core::marker::Sized = #core::__private::Unmarked>);
        declared.generics.where_clause = self.item.generics.where_clause.clone();
        for bound in self.bounds(quote!(Marker)) {
            declared.supertraits.push(parse_quote!(#bound));
        }
        declared.items.push(parse_quote! {
            /// This implementation, for `Context::attach`.
            const MODEL: #core::InterfaceModel = #model;
        });
        let name = &self.item.ident;
        let missing = format!("`{{Self}}` does not implement the interface `{name}`");
        let remedy = format!("write `impl {name} for {{Self}} {{{{ ... }}}}`");
        quote!(#[diagnostic::on_unimplemented(message = #missing, note = #remedy)] #declared)
    }

    fn model(&self) -> TokenStream {
        let core = &self.core;
        let routines = self.routines();
        let ident = &self.item.ident;
        let name = ident.to_string();
        let handle = self.handle();
        let table = self.table();
        let root = self.sorted("");
        let this = local("__this");
        let cx = local("cx");
        let implementor = quote!(<Self as #routines::Implementor<#root>>);
        let entries = self.methods.iter().map(|Method { item, names, .. }| {
            let method = &item.sig.ident;
            quote!(#method: |#this, #(#names),*| <Self as #ident<Marker>>::#method(#implementor::receive(#this), #(#names),*))
        });
        let supertraits = self.supertraits.iter().enumerate().map(|(index, path)| {
            let field = supertrait_field(index);
            quote!(#field: <Self as #path>::MODEL)
        });
        let verify = optional(self.options.verify.as_ref().map(|Expression(verify)| {
            let variant = format_ident!("{}", self.root_name());
            quote!(#routines::Verifier::#variant(|#this, #cx| {
                #this.cast::<#handle>(#cx).map_or(::core::result::Result::Ok(()), |#this| #verify(#this, #cx))
            }))
        }));
        let implied = self.options.implies.0.iter().map(|path| {
            let mut handle = handle.clone();
            handle.set_span(path.span());
            quote_spanned!(path.span()=> <#handle as #path>::MODEL)
        });
        quote!(#core::InterfaceModel::new::<#handle>(
            #name,
            const { &(&#table { #(#entries,)* #(#supertraits,)* } as &(dyn ::core::any::Any + ::core::marker::Sync)) },
            #implementor::TARGET,
            #verify,
            const { &[#(#implied),*] },
        ))
    }

    fn handle_type(&self) -> TokenStream {
        let core = &self.core;
        let routines = self.routines();
        let vis = &self.item.vis;
        let handle = self.handle();
        let table = self.table();
        let root = self.sorted("");
        let receiver = quote!(#routines::Receiver<#root>);
        let pointers = self.methods.iter().map(|Method { item, types, .. }| {
            let syn::Signature { ident, generics, output, .. } = &item.sig;
            let lifetimes = generics.lifetimes().map(|parameter| &parameter.lifetime);
            quote!(#ident: for<#(#lifetimes),*> fn(#receiver, #(#types),*) #output)
        });
        let calls = self.methods.iter().map(|Method { item, names, types }| {
            let syn::Signature { ident, generics, output, .. } = &item.sig;
            let documentation = item.attrs.iter().filter(|attribute| attribute.path().is_ident("doc"));
            quote! {
                #(#documentation)*
                #[inline]
                pub fn #ident #generics(self, #(#names: #types),*) #output {
                    (self.methods.#ident)(self.receiver, #(#names),*)
                }
            }
        });
        let supertraits = (0..self.supertraits.len()).map(supertrait_field);
        let summary =
            format!("Any {} that implements [`{}`].", self.root_name().to_lowercase(), self.item.ident);
        quote! {
            #[allow(clippy::type_complexity)]
            struct #table {
                #(#pointers,)*
                #(#supertraits: #core::InterfaceModel,)*
            }

            #[doc = #summary]
            #[derive(Clone, Copy)]
            #vis struct #handle {
                receiver: #receiver,
                #[allow(dead_code)]
                methods: &'static #table,
            }

            #[allow(dead_code)]
            impl #handle {
                #(#calls)*
            }

            impl #routines::InterfaceHandle for #handle {
                type Root = #root;

                #[inline]
                fn assemble(receiver: #receiver, methods: &'static dyn ::core::any::Any) -> ::core::option::Option<Self> {
                    ::core::option::Option::Some(Self { receiver, methods: methods.downcast_ref()? })
                }
            }

            #[diagnostic::do_not_recommend]
            impl #routines::Implementor<#root> for #handle {
                const TARGET: #routines::Target = #routines::Target::Implementors(::core::any::TypeId::of::<Self>());

                #[inline]
                fn receive(receiver: #receiver) -> Self {
                    receiver.into_base()
                }
            }

            impl ::core::convert::From<#handle> for #root {
                #[inline]
                fn from(handle: #handle) -> Self {
                    handle.receiver.root
                }
            }

            impl ::core::ops::Deref for #handle {
                type Target = #root;

                #[inline]
                fn deref(&self) -> &#root {
                    &self.receiver.root
                }
            }
        }
    }

    /// What `cast` needs. The handle for types or attributes is a constraint too.
    fn view(&self) -> TokenStream {
        let core = &self.core;
        let routines = self.routines();
        let handle = self.handle();
        let root = self.sorted("");
        let view = self.sorted("View");
        if self.root == Root::Op {
            return quote! {
                impl #view for #handle {
                    #[inline]
                    fn from_op(op: #root, ir: &#core::Ir) -> ::core::option::Option<Self> {
                        #routines::cast_op(op, ir)
                    }
                }
            };
        }
        let noun = self.root_name().to_lowercase();
        let [from, cast, as_view] = ["from", "cast", "as"].map(|verb| format_ident!("{verb}_{noun}"));
        let article = if self.root == Root::Type { "a" } else { "an" };
        let description = format!("{article} {noun} that implements `{}`", self.item.ident);
        quote! {
            impl #view for #handle {
                const DESCRIPTION: &'static str = #description;

                #[inline]
                fn #from(root: #root, cx: &#core::Context) -> ::core::option::Option<Self> {
                    #routines::#cast(root, cx)
                }
            }

            impl #core::constraints::Subject for #handle {
                type Value = Self;
                type Root = #root;

                fn name() -> ::std::string::String {
                    ::core::convert::Into::into(#description)
                }

                fn view(term: #core::constraints::Term, cx: &#core::Context) -> ::core::option::Option<Self> {
                    term.#as_view(cx)
                }

                fn to_term(view: Self, _: &#core::Context) -> #core::constraints::Term {
                    ::core::convert::Into::into(view.receiver.root)
                }
            }
        }
    }

    /// Implements the interface for the handle of each interface that has it as a supertrait. That one's macro cannot,
    /// since it does not see these methods.
    fn forwarding(&self) -> TokenStream {
        let core = &self.core;
        let ident = &self.item.ident;
        let routines = self.routines();
        let handle = self.handle();
        let extends = quote!(#routines::Extends<#handle>);
        let bounds = self.bounds(quote!(#core::__private::Unmarked));
        let supertraits = self.item.supertraits.iter();
        let clause = &self.item.generics.where_clause;
        let methods = self.methods.iter().map(|Method { item, names, types }| {
            let syn::Signature { ident, generics, output, .. } = &item.sig;
            quote! {
                #[inline]
                fn #ident #generics(self, #(#names: #types),*) #output {
                    <Self as #extends>::upcast(self).#ident(#(#names),*)
                }
            }
        });
        quote! {
            #[diagnostic::do_not_recommend]
            impl<__Handle: #extends #(+ #bounds)* #(+ #supertraits)*> #ident for __Handle #clause {
                #(#methods)*
            }
        }
    }

    /// Gives the handle the methods of one supertrait, and a conversion to that one's handle.
    fn upcast(&self, index: usize, supertrait: &Path) -> TokenStream {
        let routines = self.routines();
        let handle = self.handle();
        let field = supertrait_field(index);
        let listed = listing(&self.core, supertrait, &handle);
        let mut wider = supertrait.clone();
        if let Some(last) = wider.segments.last_mut() {
            last.ident = format_ident!("Any{}", last.ident);
        }
        quote! {
            #listed

            impl #routines::Extends<#wider> for #handle {
                #[inline]
                fn upcast(self) -> #wider {
                    self.methods.#field.handle(self.receiver)
                }
            }

            impl ::core::convert::From<#handle> for #wider {
                #[inline]
                fn from(handle: #handle) -> Self {
                    #routines::Extends::upcast(handle)
                }
            }
        }
    }
}
