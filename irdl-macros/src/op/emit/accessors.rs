//! The methods that read and change each field.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::{constraints, mixed, regions, slots};
use crate::format::{ElementKind, flatten};
use crate::op::model::{Count, Field, Mark, OpModel, Role};
use crate::written::{input, option_of};

pub fn emit(op: &OpModel) -> TokenStream {
    let has_own_syntax = op.handles().any(|handle| {
        let mut elements = handle.formats.iter().flat_map(|format| flatten(&format.elements));
        handle.options.parse.is_some() || elements.any(|it| matches!(it.kind, ElementKind::Custom(..)))
    });
    let methods = op.fields.iter().map(|field| {
        let emitter = Emitter { op, field };
        let accessors = match field.role {
            Role::Operand => emitter.operand(),
            Role::Result => emitter.result(),
            Role::Property => emitter.property(),
            Role::Flag => emitter.flag(),
            Role::Region => emitter.region(),
            Role::Argument => emitter.argument(),
            Role::Mixed => emitter.mixed_list(),
            Role::Successor => emitter.successor(),
        };
        let slot = (has_own_syntax && field.role != Role::Mixed).then(|| {
            let name = Ident::new(&field.name().to_uppercase(), Span::call_site());
            let (ty, value) = slots::of_field(op, field);
            quote!(#[allow(dead_code)] pub(crate) const #name: #ty = #value;)
        });
        quote!(#accessors #slot)
    });
    let ident = &op.own.ident;
    let interfaces = op.marks().map(|(mark, field)| Emitter { op, field }.interface(mark));
    let builders = mixed::builders(op);
    let lists = op.fields_of(Role::Argument).filter_map(|argument| regions::list_assertion(op, argument));
    quote!(impl #ident { #(#methods)* } #builders #(#lists)* #(#interfaces)*)
}

/// The type in which a setter or a builder takes a field's items, and how `items` becomes a slice.
pub fn item_parameter(op: &OpModel, field: &Field, items: &Ident) -> (TokenStream, TokenStream) {
    let core = &op.core;
    let item = if field.role == Role::Successor { quote!(#core::Block) } else { quote!(#core::Value) };
    match field.count {
        Count::One => (item, quote!(&[#items])),
        Count::Optional => (
            quote!(impl ::core::convert::Into<::core::option::Option<#item>>),
            quote!(::core::convert::Into::<::core::option::Option<#item>>::into(#items).as_slice()),
        ),
        Count::Variadic => (quote!(&[#item]), quote!(#items)),
        Count::Nested => (quote!(&[#core::List<#item>]), quote!(#items)),
    }
}

/// The type in which a setter or a builder takes a property, and how `value` is handed on.
pub fn property_parameter(op: &OpModel, field: &Field, value: &Ident) -> (TokenStream, TokenStream) {
    let input = input(&op.core, field.count, constraints::plain(op, field));
    (quote!(impl #input), quote!(<_ as #input>::into_deferred(#value)))
}

struct Emitter<'a> {
    op: &'a OpModel,
    field: &'a Field,
}

impl Emitter<'_> {
    /// `item`, in an `Option` or a `List` as the field has it.
    fn shaped(&self, item: TokenStream) -> TokenStream {
        let core = &self.op.core;
        match self.field.count {
            Count::One => quote!(#core::#item),
            Count::Optional => quote!(::core::option::Option<#core::#item>),
            Count::Variadic => quote!(#core::List<#core::#item>),
            Count::Nested => quote!(#core::List<#core::List<#core::#item>>),
        }
    }

    /// The call of the routine in `access` that reads the field's items, by their `noun`.
    fn routine(&self, noun: &str) -> TokenStream {
        self.call(
            &match self.field.count {
                Count::One if self.has_fixed_position() => format!("{noun}_at"),
                Count::One => format!("single_{noun}"),
                Count::Optional => format!("optional_{noun}"),
                Count::Variadic => format!("{noun}s"),
                Count::Nested => format!("nested_{noun}s"),
            },
            quote!(),
        )
    }

    /// Whether the field is an operand or a result that only single ones precede, so that its position is its index.
    fn has_fixed_position(&self) -> bool {
        let Field { role, index, .. } = *self.field;
        matches!(role, Role::Operand | Role::Result)
            && self.op.fields_of(role).all(|field| field.index > index || field.count == Count::One)
    }

    fn call(&self, routine: &str, generics: TokenStream) -> TokenStream {
        let core = &self.op.core;
        let routine = Ident::new(routine, Span::call_site());
        let index = self.field.index;
        quote!(#core::__private::access::#routine #generics(self.0, ir, #index))
    }

    fn getter(&self, ty: TokenStream, body: TokenStream) -> TokenStream {
        let Field { ident, documentation, role, .. } = self.field;
        let summary = if documentation.is_empty() {
            &format!("The {} `{}`.", role.noun(), self.field.name())
        } else {
            documentation
        };
        let core = &self.op.core;
        quote!(#[doc = #summary] #[inline] #[track_caller] pub fn #ident(self, ir: &#core::Ir) -> #ty { #body })
    }

    /// A method named after the field, unless another field has that name.
    fn derived(&self, name: String, summary: &str, rest: TokenStream) -> TokenStream {
        if self.op.fields.iter().any(|field| field.name() == name) {
            return quote!();
        }
        let name = Ident::new(&name, Span::call_site());
        let summary = format!("{summary} `{}`.", self.field.name());
        quote!(#[doc = #summary] #[inline] #[track_caller] pub fn #name #rest)
    }

    fn setter(&self, (ty, value): (TokenStream, TokenStream), routine: TokenStream) -> TokenStream {
        let core = &self.op.core;
        let index = self.field.index;
        self.derived(
            format!("set_{}", self.field.name()),
            "Changes",
            quote! {
                (self, rewriter: &mut #core::Rewriter<'_>, value: #ty) {
                    #core::__private::access::#routine(self.0, rewriter, #index, #value)
                }
            },
        )
    }

    fn item_setter(&self, routine: TokenStream) -> TokenStream {
        self.setter(item_parameter(self.op, self.field, &Ident::new("value", Span::call_site())), routine)
    }

    fn type_getter(&self) -> Option<TokenStream> {
        let core = &self.op.core;
        let ident = &self.field.ident;
        let ty = constraints::value_type(self.op, self.field);
        let constraint = constraints::subject(self.op, self.field);
        (self.field.count == Count::One).then(|| {
            self.derived(format!("{}_type", self.field.name()), "The type of", quote! {
                (self, ir: &#core::Ir) -> #ty {
                    #core::__private::access::viewed_type::<#constraint>(self.0, ir, Self::#ident(self, ir))
                }
            })
        })
    }

    fn operand(&self) -> TokenStream {
        let core = &self.op.core;
        let getter = self.getter(self.shaped(quote!(Value)), self.routine("operand"));
        let (suffix, places) = match self.field.count {
            Count::One | Count::Optional => ("use", self.shaped(quote!(Use))),
            Count::Variadic => ("uses", quote!(#core::Uses)),
            Count::Nested => ("uses", quote!(#core::List<#core::Uses>)),
        };
        let body = self.routine("use");
        let name = format!("{}_{suffix}", self.field.name());
        let uses = self.derived(
            name,
            "Which of the op's operands are",
            quote!((self, ir: &#core::Ir) -> #places { #body }),
        );
        let setter = self.item_setter(if self.field.count == Count::Nested {
            quote!(set_nested_operands)
        } else {
            quote!(set_operands)
        });
        let ty = self.type_getter();
        quote!(#getter #uses #setter #ty)
    }

    fn interface(&self, mark: &Mark) -> TokenStream {
        let core = &self.op.core;
        let ident = &self.op.own.ident;
        let uses = self.routine("use");
        let [interface, method, answer] =
            [mark.interface, mark.method, if mark.is_list { "Uses" } else { "Use" }]
                .map(|name| Ident::new(name, Span::call_site()));
        quote!(impl #core::#interface for #ident {
            fn #method(self, ir: &#core::Ir) -> #core::#answer {
                ::core::convert::Into::into(#uses)
            }
        })
    }

    fn result(&self) -> TokenStream {
        let getter = self.getter(self.shaped(quote!(Value)), self.routine("result"));
        let ty = self.type_getter();
        quote!(#getter #ty)
    }

    fn region(&self) -> TokenStream {
        let getter = self.getter(self.shaped(quote!(Region)), self.routine("region"));
        let parts = regions::accessors(self.op, self.field);
        quote!(#getter #parts)
    }

    fn argument(&self) -> TokenStream {
        let core = &self.op.core;
        let (_, slot) = slots::of_field(self.op, self.field);
        let routine =
            if self.field.count == Count::One { quote!(single_argument) } else { quote!(arguments) };
        let body = quote!(#core::__private::access::#routine(self.0, ir, #slot));
        let getter = self.getter(self.shaped(quote!(Value)), body);
        let ty = self.type_getter();
        quote!(#getter #ty)
    }

    fn mixed_list(&self) -> TokenStream {
        let getter = self.getter(self.shaped(quote!(Mixed)), mixed::joined(self.op, self.field));
        let name = format!("set_{}", self.field.name());
        let setter = self.derived(name, "Changes", mixed::setter(self.op, self.field));
        quote!(#getter #setter)
    }

    fn successor(&self) -> TokenStream {
        let getter = self.getter(self.shaped(quote!(Block)), self.routine("successor"));
        let setter = self.item_setter(quote!(set_successors));
        quote!(#getter #setter)
    }

    fn property(&self) -> TokenStream {
        let ty = constraints::value_type(self.op, self.field);
        let constraint = constraints::subject(self.op, self.field);
        let getter = if self.field.count == Count::One || self.field.options.default.is_some() {
            self.getter(ty, self.call("property", quote!(::<#constraint>)))
        } else {
            self.getter(option_of(ty), self.call("optional_property", quote!(::<#constraint>)))
        };
        let parameter = property_parameter(self.op, self.field, &Ident::new("value", Span::call_site()));
        let setter = self.setter(parameter, quote!(set_property));
        quote!(#getter #setter)
    }

    fn flag(&self) -> TokenStream {
        let getter = self.getter(quote!(bool), self.call("flag", quote!()));
        let setter = self.setter((quote!(bool), quote!(value)), quote!(set_flag));
        quote!(#getter #setter)
    }
}
