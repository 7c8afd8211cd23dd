//! Compiles a format into a parser.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::directives;
use super::slots::{Target, custom_argument, target};
use crate::format::{Directive, Element, ElementKind, directive_call, first_read, flatten, literal_call};
use crate::op::check_format::all_parts;
use crate::op::model::{Count, OpModel, Role};
use crate::support::{attempt, local};

struct Emitter<'a> {
    op: &'a OpModel,
    format: &'a [Element],
    parser: Ident,
}

/// A function that reads the format.
pub fn emit(op: &OpModel, elements: &[Element]) -> TokenStream {
    let emitter = Emitter { op, format: elements, parser: local("parser") };
    let parser = &emitter.parser;
    let body = emitter.sequence(elements, false);
    let optional_parts =
        elements.iter().filter(|it| matches!(it.kind, ElementKind::Group { .. } | ElementKind::OiList(_)));
    // A list of types that the text leaves out is empty, and not to be inferred.
    let empty_types = flatten(optional_parts).into_iter().flat_map(|element| match target(op, element) {
        Target::Types(slot)
            if !element.is_directive(Directive::Qualified) && !element.is_directive(Directive::Ref) =>
        {
            vec![slot]
        }
        Target::FunctionalType(inputs, results) => vec![inputs, results],
        _ => Vec::new(),
    });
    let completion = directives::complete(op, elements, parser);
    let core = &op.core;
    quote!({
        fn __parse(#parser: &mut #core::OpParser<'_>) -> #core::ParseResult {
            #(#parser.set_types(#empty_types, &[]);)*
            #body
            #completion
            ::core::result::Result::Ok(())
        }
        __parse
    })
}

impl Emitter<'_> {
    /// With `are_all_there`, even an optional property must be read.
    fn sequence(&self, elements: &[Element], are_all_there: bool) -> TokenStream {
        elements
            .iter()
            .map(|element| self.element(element, are_all_there || element.anchor.is_some()))
            .collect()
    }

    fn element(&self, element: &Element, is_there: bool) -> TokenStream {
        let core = &self.op.core;
        let parser = &self.parser;
        if let Some(statements) = directives::parse(self.op, self.format, element, parser) {
            return statements;
        }
        match (&element.kind, target(self.op, element)) {
            (ElementKind::Literal(literal), _) => {
                let call = literal_call(core, "expect", literal);
                attempt(quote!(#parser.#call))
            }
            (ElementKind::Group { then, otherwise }, _) => {
                let opens = first_read(then).map(|first| self.opens(first));
                let then = self.sequence(then, false);
                let otherwise = self.sequence(otherwise, false);
                quote!(if #opens { #then } else { #otherwise })
            }
            (ElementKind::OiList(clauses), _) => self.clauses(clauses),
            (ElementKind::Custom(path, arguments), _) => {
                let arguments = arguments
                    .iter()
                    .map(|argument| custom_argument(self.op, argument, &quote!(#core::Spelled::NONE)));
                let call = directive_call(core, (path, &element.place), "parse", parser, arguments);
                quote!(#call?;)
            }
            (ElementKind::Directive(Directive::AttrDict, _), _) => attempt(quote!(#parser.attr_dict())),
            (ElementKind::Directive(Directive::AttrDictWithKeyword, _), _) => {
                attempt(quote!(#parser.attr_dict_after("attributes")))
            }
            (ElementKind::Directive(Directive::PropDict, _), _) => attempt(quote!(#parser.prop_dict())),
            (_, Target::Items(Role::Region, slot)) => attempt(quote!(#parser.regions(#slot))),
            (_, Target::Items(Role::Successor, slot)) => attempt(quote!(#parser.successors(#slot))),
            (_, Target::Items(_, slot)) => attempt(quote!(#parser.operands(#slot))),
            (_, Target::Types(slot)) => attempt(quote!(#parser.types_of(#slot))),
            (_, Target::FunctionalType(inputs, results)) => {
                attempt(quote!(#parser.functional_type(#inputs, #results)))
            }
            (_, Target::Property(field)) => {
                let slot = field.index;
                match (field.role, field.count) {
                    (Role::Flag, _) => quote!(#parser.set_flag_at(#slot);),
                    (_, Count::Optional) if !is_there => {
                        quote!(if #parser.at_property(#slot) { #parser.property_at(#slot)?; })
                    }
                    _ => attempt(quote!(#parser.property_at(#slot))),
                }
            }
            (_, Target::Other) => quote!(),
        }
    }

    /// Whether the next token begins `element`.
    fn opens(&self, element: &Element) -> TokenStream {
        let core = &self.op.core;
        let parser = &self.parser;
        if let Some(test) = directives::opens(self.op, element, parser) {
            return test;
        }
        let is_nested = |inner: &&Element| matches!(inner.kind, ElementKind::Variable(index) if self.op.fields[index].count == Count::Nested);
        let call = match (&element.kind, target(self.op, element)) {
            (ElementKind::Literal(literal), _) => literal_call(core, "at", literal),
            (ElementKind::Custom(path, _), _) => {
                return directive_call(core, (path, &element.place), "starts", parser, []);
            }
            _ if flatten([element]).iter().any(is_nested) => literal_call(core, "at", "("),
            (_, Target::Items(Role::Operand, _)) => quote!(at_operand()),
            (_, Target::Items(Role::Successor, _)) => quote!(at_successor()),
            (_, Target::Types(_)) => quote!(at_type()),
            (_, Target::FunctionalType(..)) => literal_call(core, "at", "("),
            (_, Target::Property(field)) => {
                let slot = field.index;
                quote!(at_property(#slot))
            }
            _ => literal_call(core, "at", "{"),
        };
        quote!(#parser.#call)
    }

    fn clauses(&self, clauses: &[Vec<Element>]) -> TokenStream {
        let parser = &self.parser;
        let seen = local("seen");
        let count = clauses.len();
        let branches = clauses.iter().enumerate().map(|(index, clause)| {
            let opens = self.opens(&clause[0]);
            let body = self.sequence(clause, all_parts(self.op, clause).len() == 1);
            quote!(if #opens {
                if ::core::mem::replace(&mut #seen[#index], true) {
                    return ::core::result::Result::Err(#parser.error("this clause is given twice"));
                }
                #body
            })
        });
        quote! {
            let mut #seen = [false; #count];
            loop {
                #(#branches else)* { break }
            }
        }
    }
}
