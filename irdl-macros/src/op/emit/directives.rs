//! The parser's and the printer's code for region arguments, mixed lists, implied fields, and the directives on several
//! fields. Each function answers only for those, and leaves any other element to its caller.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::library_directives;
use super::slots::{of_any, of_field, of_types};
use crate::format::spacing::Output;
use crate::format::{Directive, Element, ElementKind, flatten, literal_call};
use crate::op::check_directives::{before_region, either_words, field_of, in_both_branches, is_implied};
use crate::op::check_format::{Part, all_parts, parts};
use crate::op::model::{Field, OpModel, Role};
use crate::support::attempt;

/// The slots of the fields among a directive's arguments.
fn slots(op: &OpModel, arguments: &[Element]) -> Vec<TokenStream> {
    arguments
        .iter()
        .filter_map(|argument| field_of(op, argument))
        .map(|field| of_field(op, field).1)
        .collect()
}

/// The call that reads or writes `element`, where the parser and the printer have a routine of the same name.
fn twin_call(op: &OpModel, element: &Element) -> Option<TokenStream> {
    if let Some(field) = field_of(op, element) {
        let (_, slot) = of_field(op, field);
        return match field.role {
            Role::Argument => Some(quote!(arguments(#slot))),
            Role::Mixed => Some(quote!(mixed_list(#slot))),
            _ => None,
        };
    }
    let ElementKind::Directive(directive, arguments) = &element.kind else { return None };
    let own = slots(op, arguments);
    Some(match (directive, &arguments.first()?.kind) {
        (Directive::Assign, _) => quote!(assignments(#(#own),*, false)),
        (Directive::Typed, ElementKind::Directive(_, pair)) => {
            let pair = slots(op, pair);
            quote!(assignments(#(#pair),*, true))
        }
        (Directive::Typed, &ElementKind::Variable(index)) if op.fields[index].role == Role::Argument => {
            quote!(typed_arguments(#(#own)*))
        }
        (Directive::Typed, _) => quote!(typed_operands(#(#own)*)),
        (Directive::ResultTypes | Directive::EnclosedTypes, &ElementKind::Variable(index)) => {
            let types = of_types(op, &op.fields[index]);
            quote!(result_types_of(#types))
        }
        _ => return None,
    })
}

/// What is read before `element`, if that is a region whose arguments `format` names.
fn before_named_region(op: &OpModel, format: &[Element], element: &Element) -> Option<Vec<Part>> {
    match element.kind {
        ElementKind::Variable(index) if op.fields[index].role == Role::Region => {
            before_region(op, format, index)
        }
        _ => None,
    }
}

/// The statements that read `element` of `format`.
pub fn parse(op: &OpModel, format: &[Element], element: &Element, parser: &Ident) -> Option<TokenStream> {
    if let Some(call) = twin_call(op, element) {
        return Some(attempt(quote!(#parser.#call)));
    }
    if let Some(call) = library_directives::parse(op, element, parser) {
        return Some(attempt(call));
    }
    if let Some(earlier) = before_named_region(op, format, element) {
        let types = settle_types(op, format, &earlier, parser);
        let (_, slot) = of_field(op, field_of(op, element)?);
        return Some(quote!(#types #parser.region_of_arguments(#slot)?;));
    }
    let ElementKind::Directive(directive, arguments) = &element.kind else { return None };
    let span = element.place.span;
    Some(match (directive, &slots(op, arguments)[..]) {
        (Directive::Either, [choice]) => {
            let words = either_words(arguments)?;
            quote_spanned!(span=> #parser.either(#choice, [#(#words),*])?;)
        }
        (Directive::Subscripts, [map, operands]) => {
            quote_spanned!(span=> #parser.subscripts(#operands).map(|map| #parser.set(#map, map))?;)
        }
        (Directive::MapInputs | Directive::LooseMapInputs, [map, operands]) => {
            let is_strict = *directive == Directive::MapInputs;
            quote_spanned!(span=> #parser.property(#map)?; #parser.map_inputs(#map, #operands, #is_strict)?;)
        }
        (Directive::BareMap, [map]) => {
            quote_spanned!(span=> #parser.affine_map_body().map(|map| #parser.set(#map, map))?;)
        }
        _ => return None,
    })
}

/// The parser's test of whether `element` comes next.
pub fn opens(op: &OpModel, element: &Element, parser: &Ident) -> Option<TokenStream> {
    let core = &op.core;
    let at_value = quote!(#parser.at(#core::Token::ValueId));
    let at = |literal: &str| {
        let call = literal_call(core, "at", literal);
        quote!(#parser.#call)
    };
    match (&element.kind, field_of(op, element).map(|field| field.role)) {
        (_, Some(Role::Argument)) | (ElementKind::Directive(Directive::Assign | Directive::Typed, _), _) => {
            Some(at_value)
        }
        (_, Some(Role::Mixed)) => Some(quote!((#at_value || #parser.at_integer()))),
        (ElementKind::Directive(Directive::Subscripts, _), _) => Some(at("[")),
        (ElementKind::Directive(Directive::BareMap, _), _) => Some(at("(")),
        (ElementKind::Directive(Directive::MapInputs | Directive::LooseMapInputs, _), _) => {
            Some(quote!(#parser.at_attribute()))
        }
        (ElementKind::Directive(Directive::Either, arguments), _) => {
            let tests = either_words(arguments)?.into_iter().filter(|word| !word.is_empty()).map(at);
            Some(quote!((#(#tests)||*)))
        }
        _ => library_directives::opens(op, element, parser),
    }
}

/// The statements that fill in the types which follow once `read` is read: implied ones, and those of `like`.
fn settle_types(op: &OpModel, format: &[Element], read: &[Part], parser: &Ident) -> TokenStream {
    let spelled = all_parts(op, format);
    let mut implied = TokenStream::new();
    let mut copies = TokenStream::new();
    for (index, field) in op.fields.iter().enumerate().filter(|(_, field)| field.is_value()) {
        let slot = of_types(op, field);
        if read.contains(&Part::Types(index)) {
            if let Some(ty) = &field.options.implied_type {
                let ty = &ty.0;
                implied.extend(quote_spanned!(ty.span()=> #parser.imply_type(#slot, #ty);));
            }
        } else if !spelled.contains(&Part::Types(index))
            && let Some(source) =
                op.alike(field).into_iter().find(|&other| read.contains(&Part::Types(other)))
        {
            let source = of_types(op, &op.fields[source]);
            copies.extend(quote!(#parser.copy_types(#source, #slot);));
        }
    }
    quote!(#implied #copies)
}

/// The statements that end a parser. They fill in what the text left out, and count the named arguments.
pub fn complete(op: &OpModel, format: &[Element], parser: &Ident) -> TokenStream {
    let spelled = all_parts(op, format);
    let mut statements = settle_types(op, format, &spelled, parser);
    for field in op.fields.iter().filter(|field| !op.is_half(field)) {
        let Some(value) = field.options.implied.as_ref().map(|value| &value.0) else { continue };
        statements.extend(match op.tie_of(field) {
            Some(per) if field.role == Role::Mixed => {
                let (_, numbers) = of_field(op, &op.fields[op.halves(field)[1]]);
                let per = of_any(op, per);
                quote_spanned!(value.span()=> #parser.imply_each(#numbers, #value, #per);)
            }
            _ => {
                let (_, slot) = of_field(op, field);
                quote_spanned!(value.span()=> #parser.imply(#slot, #value);)
            }
        });
    }
    for argument in op.fields_of(Role::Argument).filter(|argument| op.tie_of(argument).is_some()) {
        if spelled.contains(&Part::Field(op.position_of(argument))) {
            let (_, slot) = of_field(op, argument);
            statements.extend(attempt(quote!(#parser.check_argument_count(#slot))));
        }
    }
    statements
}

/// Writes `element` of `format`, and says whether it was one for this file.
pub fn print(
    op: &OpModel,
    format: &[Element],
    element: &Element,
    printer: &Ident,
    output: &mut Output,
) -> bool {
    if let Some(statement) = library_directives::print(op, element, printer) {
        output.field(statement);
        return true;
    }
    if let ElementKind::Directive(directive, arguments) = &element.kind {
        let span = element.place.span;
        match (directive, &slots(op, arguments)[..]) {
            (Directive::EnclosedTypes, [_]) => {
                let types = field_of(op, &arguments[0]).map(|field| of_types(op, field));
                output.field(quote!(#printer.enclosed_types_of(#types);));
            }
            (Directive::Either, [choice]) => match either_words(arguments).unwrap_or_default() {
                ["", yes] => {
                    let spaced = format!(" {yes}");
                    output.self_spaced(quote_spanned!(span=> #printer.either(#choice, ["", #spaced]);));
                }
                [no, yes] => output.field(quote_spanned!(span=> #printer.either(#choice, [#no, #yes]);)),
            },
            (Directive::Subscripts, [map, operands]) => output.self_spaced(quote_spanned! {span=>
                if let ::core::option::Option::Some(map) = #printer.get(#map) {
                    #printer.subscripts(map, &#printer.operand_values(#operands));
                }
            }),
            (Directive::MapInputs | Directive::LooseMapInputs, [map, operands]) => {
                output.field(
                    quote_spanned!(span=> #printer.property(#map); #printer.map_inputs(#map, #operands);),
                );
            }
            (Directive::BareMap, [map]) => output.field(quote_spanned! {span=>
                if let ::core::option::Option::Some(map) = #printer.get(#map) {
                    #printer.affine_map_body(map);
                }
            }),
            _ => return print_call(twin_call(op, element), printer, output),
        }
        return true;
    }
    let call = twin_call(op, element).or_else(|| region_call(op, format, element));
    print_call(call, printer, output)
}

fn print_call(call: Option<TokenStream>, printer: &Ident, output: &mut Output) -> bool {
    let Some(call) = call else { return false };
    output.field(quote!(#printer.#call;));
    true
}

/// The printer's call for a region that has named arguments or always shows its terminator.
fn region_call(op: &OpModel, format: &[Element], element: &Element) -> Option<TokenStream> {
    let core = &op.core;
    let field = field_of(op, element)?;
    let (_, slot) = of_field(op, field);
    let names_arguments = before_named_region(op, format, element).is_some();
    match (names_arguments, field.options.print_terminator.is_present()) {
        (true, false) => Some(quote!(region_of_arguments(#slot))),
        (true, true) => Some(quote!(whole_regions(#slot, #core::RegionStyle::NO_ARGUMENTS))),
        (false, true) => Some(quote!(whole_regions(#slot, #core::RegionStyle::FULL))),
        (false, false) => None,
    }
}

/// The printer's test of whether `element` has anything to show. What is implied has not.
pub fn is_present(op: &OpModel, element: &Element, printer: &Ident) -> Option<TokenStream> {
    if let [Part::Types(index)] = parts(op, element)[..] {
        let field = &op.fields[index];
        let ty = &field.options.implied_type.as_ref()?.0;
        let slot = of_types(op, field);
        return Some(quote!((#printer.field_types(#slot) != [#ty])));
    }
    let field: &Field = field_of(op, element)?;
    let (_, slot) = of_field(op, field);
    match (field.role, field.options.implied.as_ref().map(|value| &value.0)) {
        (Role::Argument, _) => Some(quote!(!#printer.field_arguments(#slot).is_empty())),
        (Role::Mixed, None) => Some(quote!(true)),
        (Role::Mixed, Some(number)) => Some(quote!(!#printer.is_each(#slot, #number))),
        (Role::Property, Some(value)) if !op.is_half(field) => {
            Some(quote!(!#printer.property_is(#slot, #value)))
        }
        _ => None,
    }
}

/// The elements that decide whether `branch` is printed: its anchor, and each implied field, which would else be lost.
pub fn deciding<'a>(op: &OpModel, branch: &'a [Element], other: &[Element]) -> Vec<&'a Element> {
    let in_both = in_both_branches(op, branch, other);
    let would_be_lost = |element: &Element| {
        let mut inside = flatten([element]).into_iter().flat_map(|inner| parts(op, inner));
        inside.any(|part| is_implied(op, part) && !in_both.contains(&part))
    };
    branch.iter().filter(|element| element.anchor.is_some() || would_be_lost(element)).collect()
}
