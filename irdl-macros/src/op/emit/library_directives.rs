//! The parser's and the printer's code for the directives whose routines are in `irdl_ir`'s module `directives`.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

use super::slots::{of_field, of_types};
use crate::format::{Directive, Element, ElementKind, literal_call};
use crate::op::check_directives::{field_of, keywords};
use crate::op::model::OpModel;

/// What the routines of `element` take after the parser or the printer, if it is one of these directives.
fn arguments(op: &OpModel, element: &Element) -> Option<(Directive, TokenStream)> {
    let ElementKind::Directive(directive, arguments) = &element.kind else { return None };
    let field = |position: usize| field_of(op, &arguments[position]);
    let tokens = match directive {
        Directive::LeadingType => {
            let types = [field(0)?, field(1)?].map(|field| of_types(op, field));
            quote!(#(#types),*)
        }
        Directive::Keyword => {
            let (_, slot) = of_field(op, field(0)?);
            let words = keywords(&arguments[1..])?;
            quote!(#slot, &[#(#words),*])
        }
        Directive::Cases => {
            let word = keywords(&arguments[..1])?[0];
            let slots = [field(1)?, field(2)?].map(|field| of_field(op, field).1);
            quote!(#word, #(#slots),*)
        }
        _ => return None,
    };
    Some((*directive, tokens))
}

fn call(op: &OpModel, element: &Element, routine: &str, arguments: TokenStream) -> TokenStream {
    let span = element.place.span;
    let core = op.core.at(span);
    let routine = Ident::new(routine, span);
    quote_spanned!(span=> #core::__private::directives::#routine(#arguments))
}

/// The call that reads `element`.
pub fn parse(op: &OpModel, element: &Element, parser: &Ident) -> Option<TokenStream> {
    let (directive, arguments) = arguments(op, element)?;
    let routine = match directive {
        Directive::LeadingType => "parse_leading_type",
        Directive::Keyword => "parse_keyword",
        _ => "parse_cases",
    };
    Some(call(op, element, routine, quote!(#parser, #arguments)))
}

/// The parser's test of whether `element` comes next.
pub fn opens(op: &OpModel, element: &Element, parser: &Ident) -> Option<TokenStream> {
    let words = match &element.kind {
        ElementKind::Directive(Directive::LeadingType, _) => return Some(quote!(#parser.at_type())),
        ElementKind::Directive(Directive::Keyword, arguments) => keywords(&arguments[1..])?,
        ElementKind::Directive(Directive::Cases, arguments) => keywords(&arguments[..1])?,
        _ => return None,
    };
    let tests = words.into_iter().map(|word| literal_call(&op.core, "at", word));
    Some(quote!((#(#parser.#tests)||*)))
}

/// The statement that writes `element`.
pub fn print(op: &OpModel, element: &Element, printer: &Ident) -> Option<TokenStream> {
    let (directive, arguments) = arguments(op, element)?;
    let call = match directive {
        Directive::LeadingType => {
            let implied = &field_of(op, element.children()[0])?.options.implied_type.as_ref()?.0;
            call(op, element, "print_leading_type", quote!(#printer, #arguments, #implied))
        }
        Directive::Keyword => {
            let keyword = call(op, element, "keyword_of", quote!(#printer, #arguments));
            quote!(::core::option::Option::map(#keyword, |keyword| #printer.write(keyword)))
        }
        _ => call(op, element, "print_cases", quote!(#printer, #arguments)),
    };
    Some(quote!(#call;))
}

/// The condition under which `element` cannot show its field: a string that is none of the keywords.
pub fn loss(op: &OpModel, element: &Element, printer: &Ident) -> Option<TokenStream> {
    let (Directive::Keyword, arguments) = arguments(op, element)? else { return None };
    let keyword = call(op, element, "keyword_of", quote!(#printer, #arguments));
    Some(quote!(#keyword.is_none()))
}
