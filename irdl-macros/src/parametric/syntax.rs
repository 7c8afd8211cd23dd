//! Compiles the format of a type or an attribute into a parser and a printer.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

use super::emit::storage;
use super::model::Model;
use crate::format::spacing::Output;
use crate::format::{Directive, Element, ElementKind, directive_call, first_read, literal_call};
use crate::support::local;

/// The literal that the format opens with, if it is there.
pub fn opening(elements: &[Element]) -> Option<&str> {
    match &first_read(elements)?.kind {
        ElementKind::Literal(literal) => Some(literal),
        ElementKind::Group { then, .. } => opening(then),
        _ => None,
    }
}

/// A closure that reads any of the formats.
pub fn parser(model: &Model) -> TokenStream {
    let emitter = Emitter::new(model, "parser");
    let core = &model.core;
    let Emitter { stream: parser, values, .. } = &emitter;
    let others = model.formats.iter().skip(1).map(|format| {
        let opens = literal_call(core, "at", opening(&format.elements).unwrap_or_default());
        let body = emitter.read_all(&format.elements);
        quote!(if #parser.#opens { #body })
    });
    let own = model.formats.first().map(|format| emitter.read_all(&format.elements));
    quote!(|#parser| {
        let mut #values = #core::__private::ParameterReader::new(&__SCHEMA, #parser.context());
        #(#others else)* { #own }
        #values.finish(#parser.context())
    })
}

/// A closure that writes the first format.
pub fn printer(model: &Model) -> TokenStream {
    let emitter = Emitter::new(model, "printer");
    let core = &model.core;
    let handle = local("handle");
    let Emitter { stream: printer, values, .. } = &emitter;
    let elements = model.formats.first().map_or(&[][..], |format| &format.elements);
    let body = Output::new(printer.clone()).block(|output| emitter.write_all(elements, output));
    quote!(|#handle, #printer| {
        let #values = #core::__private::ParameterWriter::new(&__SCHEMA, #handle, #printer.context());
        #body
    })
}

struct Emitter<'a> {
    model: &'a Model,
    /// The parser or the printer.
    stream: Ident,
    values: Ident,
}

impl<'a> Emitter<'a> {
    fn new(model: &'a Model, stream: &str) -> Self {
        Self { model, stream: local(stream), values: local("values") }
    }

    fn indices<'e>(&self, elements: impl IntoIterator<Item = &'e Element>) -> TokenStream {
        let indices = self.model.spelled(elements);
        quote!(&[#(#indices),*])
    }

    /// The Rust value of a custom directive's argument.
    fn load(&self, argument: &Element) -> TokenStream {
        let Self { stream, values, .. } = self;
        if let ElementKind::Value(value) = &argument.kind {
            return quote!(#value);
        }
        let ElementKind::Variable(index) = argument.kind else {
            return argument.children().into_iter().map(|target| self.load(target)).collect();
        };
        let load = storage(self.model, &self.model.parameters[index], "load");
        quote!(#load(#values.values[#index], #stream.context()))
    }

    /// Whether a parameter's text must be there, given the `siblings` with which it shares a branch.
    fn is_there(&self, element: &Element, index: usize, siblings: &[Element]) -> bool {
        !self.model.parameters[index].may_be_absent()
            || (element.anchor.is_some() && self.model.spelled(siblings).len() == 1)
    }

    fn read_all(&self, elements: &[Element]) -> TokenStream {
        elements.iter().map(|element| self.read(element, elements)).collect()
    }

    fn read(&self, element: &Element, siblings: &[Element]) -> TokenStream {
        let Self { model, stream: parser, values } = self;
        let indices = self.indices([element]);
        match (&element.kind, &model.spelled([element])[..]) {
            (ElementKind::Literal(literal), _) => {
                let call = literal_call(&model.core, "expect", literal);
                quote!(#parser.#call?;)
            }
            (ElementKind::Group { then, otherwise }, _) => {
                let opens = first_read(then).map(|first| self.opens(first));
                let then = self.read_all(then);
                let otherwise = self.read_all(otherwise);
                quote!(if #opens { #then } else { #otherwise })
            }
            (ElementKind::Custom(path, arguments), read) => {
                let references =
                    arguments.iter().filter(|argument| !matches!(argument.kind, ElementKind::Variable(_)));
                let references = references.map(|argument| self.load(argument));
                let names: Vec<Ident> = read.iter().map(|index| local(&format!("value{index}"))).collect();
                let types =
                    read.iter().map(|&index| super::emit::value_type(model, &model.parameters[index]));
                let stores = read.iter().map(|&index| storage(model, &model.parameters[index], "store"));
                let call = directive_call(&model.core, (path, &element.place), "parse", parser, references);
                let call = quote_spanned!(element.place.span=> #call?);
                quote! {
                    let (#(#names),*): (#(#types),*) = #call;
                    #(#values.values[#read] = #stores(#names, #parser.context());)*
                }
            }
            (ElementKind::Directive(Directive::Params, _), _) => {
                quote!(#values.positional(#parser, #indices)?;)
            }
            (ElementKind::Directive(Directive::Struct, _), _) => quote!(#values.keyed(#parser, #indices)?;),
            (_, &[index]) => {
                let is_qualified = element.is_directive(Directive::Qualified);
                let read = quote!(#values.parameter(#parser, #index, #is_qualified)?;);
                let opens = self.opens(element);
                if self.is_there(element, index, siblings) { read } else { quote!(if #opens { #read }) }
            }
            _ => quote!(),
        }
    }

    /// Whether the next token begins `element`.
    fn opens(&self, element: &Element) -> TokenStream {
        let Self { model, stream: parser, values } = self;
        match &element.kind {
            ElementKind::Literal(literal) => {
                let call = literal_call(&model.core, "at", literal);
                quote!(#parser.#call)
            }
            ElementKind::Custom(path, _) => {
                directive_call(&model.core, (path, &element.place), "starts", parser, [])
            }
            ElementKind::Directive(Directive::Struct, _) => {
                let indices = self.indices([element]);
                quote!(#values.at_key(#parser, #indices))
            }
            _ => {
                let first = model.spelled([element]).first().copied();
                let is_qualified = element.is_directive(Directive::Qualified);
                quote!(#values.starts(#parser, #first, #is_qualified))
            }
        }
    }

    fn write_all(&self, elements: &[Element], output: &mut Output) {
        elements.iter().for_each(|element| self.write(element, output));
    }

    fn write(&self, element: &Element, output: &mut Output) {
        let Self { model, stream: printer, values } = self;
        let indices = self.indices([element]);
        match (&element.kind, &model.spelled([element])[..]) {
            (ElementKind::Literal(literal), _) => output.literal(literal),
            (ElementKind::Whitespace(whitespace), _) => output.whitespace(whitespace),
            (ElementKind::Group { then, otherwise }, _) => {
                // Any parameter of the anchor's branch selects it, so that none is dropped.
                let is_inverted = otherwise.iter().any(|element| element.anchor.is_some());
                let (negation, deciding) = if is_inverted {
                    (quote!(!), self.indices(otherwise))
                } else {
                    (quote!(), self.indices(then))
                };
                let (then, otherwise) = output.branches(
                    |output| self.write_all(then, output),
                    |output| self.write_all(otherwise, output),
                );
                output.statement(quote!(if #negation #values.has(#deciding) { #then } else { #otherwise }));
            }
            (ElementKind::Custom(path, arguments), _) => {
                let arguments = arguments.iter().map(|argument| self.load(argument));
                let call =
                    directive_call(&self.model.core, (path, &element.place), "print", printer, arguments);
                output.field(quote!(#call;));
            }
            (ElementKind::Directive(Directive::Params, _), _) => {
                output.field(quote!(#values.positional(#printer, #indices);))
            }
            (ElementKind::Directive(Directive::Struct, _), _) => {
                output.field(quote!(#values.keyed(#printer, #indices);))
            }
            (_, &[index]) => {
                let is_qualified = element.is_directive(Directive::Qualified);
                let write = |output: &mut Output| {
                    output.field(quote!(#values.parameter(#printer, #index, #is_qualified);))
                };
                if element.anchor.is_some() || !model.parameters[index].may_be_absent() {
                    write(output);
                } else {
                    let write = output.block(write);
                    output.statement(quote!(if #values.has(#indices) { #write }));
                }
            }
            _ => {}
        }
    }
}
