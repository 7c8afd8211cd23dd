//! Compiles a format into a printer.
//!
//! Each property must be printed exactly once: by the element that names it, or else in the dictionary.
//!
//! ```text
//! format(("align" $alignment^)? attr-dict)
//! ```
//!
//! So the printer first computes a `Spelled`, with one bit for each property that an element will print, and
//! the dictionary leaves out just those. A property in an optional group counts only if the group is taken,
//! and the same condition decides whether the group is printed.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::slots::{Target, custom_argument, target};
use super::{directives, library_directives, losses};
use crate::format::spacing::Output;
use crate::format::{Directive, Element, ElementKind, directive_call, flatten};
use crate::op::check_directives::is_implied;
use crate::op::check_format::{Part, all_parts, parts};
use crate::op::model::{Count, OPERAND_SIZES, OpModel, RESULT_SIZES, Role};
use crate::support::local;

/// In a `Spelled`, this bit says that the text does not show how the operands or results divide.
const SEGMENTS_ARE_UNSPELLED: u128 = 1 << 127;

struct Emitter<'a> {
    op: &'a OpModel,
    format: &'a [Element],
    printer: Ident,
    /// What `attr-dict` and `prop-dict` leave out.
    beside_attributes: TokenStream,
    beside_properties: TokenStream,
}

/// A function that writes the format.
pub fn emit(op: &OpModel, elements: &[Element]) -> TokenStream {
    let core = &op.core;
    let printer = local("printer");
    let spelled = local("spelled");
    let all = flatten(elements);
    let has_prop_dict = all.iter().any(|element| element.is_directive(Directive::PropDict));
    let emitter = Emitter {
        op,
        format: elements,
        printer: printer.clone(),
        beside_attributes: if has_prop_dict {
            quote!(#core::Spelled(!#SEGMENTS_ARE_UNSPELLED))
        } else {
            quote!(#spelled)
        },
        beside_properties: quote!(#spelled),
    };
    let as_one_list = |directive| elements.iter().any(|element| hides_sizes(element, directive));
    let is_nested = op.fields.iter().any(|field| field.count == Count::Nested);
    let sizes_are_hidden = (as_one_list(Directive::Operands)
        && (is_nested || op.slot(OPERAND_SIZES).is_some()))
        || (all.iter().any(|element| element.is_directive(Directive::Results))
            && op.slot(RESULT_SIZES).is_some());
    let mask = emitter.spelled(elements);
    // An implied property is either spelled or goes without saying.
    let implied =
        emitter.property_bits(all_parts(op, elements).into_iter().filter(|&part| is_implied(op, part)));
    let extra = if sizes_are_hidden { SEGMENTS_ARE_UNSPELLED } else { 0 };
    let body = Output::new(printer.clone()).block(|output| emitter.sequence(elements, output));
    let losses = all.iter().flat_map(|element| emitter.losses(element));
    quote!({
        fn __print(_: #core::Op, #printer: &mut #core::OpPrinter<'_>) {
            #(if #losses { return #printer.generic_instead(); })*
            let #spelled = #core::Spelled(#extra #mask #implied);
            #body
        }
        __print
    })
}

/// Whether `directive` stands for the items themselves somewhere in `element`, and not for their types.
fn hides_sizes(element: &Element, directive: Directive) -> bool {
    element.is_directive(directive)
        || (!matches!(element.kind, ElementKind::Directive(..))
            && element.children().into_iter().any(|child| hides_sizes(child, directive)))
}

impl Emitter<'_> {
    /// `| bits` for each property that the elements print. That of a branch counts only if it is taken, so
    /// that no property is ever dropped.
    fn spelled(&self, elements: &[Element]) -> TokenStream {
        let when = |condition: TokenStream, then: &[Element], otherwise: &[Element]| {
            let then = self.spelled(then);
            let otherwise = self.spelled(otherwise);
            if then.is_empty() && otherwise.is_empty() {
                quote!()
            } else {
                quote!(| (if #condition { 0 #then } else { 0 #otherwise }))
            }
        };
        let of_element = |element: &Element| match &element.kind {
            ElementKind::Group { then, otherwise } => {
                when(self.group_is_taken(then, otherwise), then, otherwise)
            }
            ElementKind::OiList(clauses) => {
                clauses.iter().map(|clause| when(self.any_present(clause), clause, &[])).collect()
            }
            ElementKind::Custom(_, arguments) => self.spelled(arguments),
            _ => self.property_bits(parts(self.op, element).into_iter()),
        };
        elements.iter().map(of_element).collect()
    }

    /// The conditions under which a group or an `oilist` would not show the op as it is.
    fn losses(&self, element: &Element) -> Vec<TokenStream> {
        let op = self.op;
        let mut conditions = Vec::new();
        match &element.kind {
            ElementKind::Group { then, otherwise } => {
                let is_taken = self.group_is_taken(then, otherwise);
                for loss in
                    losses::of_branch(op, otherwise, then).into_iter().chain(losses::of_flags(op, then))
                {
                    conditions.push(quote!((#is_taken) && #loss));
                }
                for loss in
                    losses::of_branch(op, then, otherwise).into_iter().chain(losses::of_flags(op, otherwise))
                {
                    conditions.push(quote!(!(#is_taken) && #loss));
                }
            }
            ElementKind::OiList(clauses) => {
                for clause in clauses.iter().filter(|clause| all_parts(op, *clause).len() > 1) {
                    let is_taken = self.any_present(clause);
                    conditions.extend(losses::of_flags(op, clause).map(|loss| quote!((#is_taken) && #loss)));
                }
            }
            _ => conditions.extend(library_directives::loss(op, element, &self.printer)),
        }
        conditions
    }

    /// `| bit` for each property among the parts.
    fn property_bits(&self, parts: impl Iterator<Item = Part>) -> TokenStream {
        let bit = |part| match part {
            Part::Field(index) if self.op.fields[index].is_property() => {
                let bit = 1u128 << self.op.fields[index].index;
                quote!(| #bit)
            }
            _ => quote!(),
        };
        parts.map(bit).collect()
    }

    fn group_is_taken(&self, then: &[Element], otherwise: &[Element]) -> TokenStream {
        if then.iter().any(|element| element.anchor.is_some()) {
            self.any_present(directives::deciding(self.op, then, otherwise))
        } else {
            let present = self.any_present(directives::deciding(self.op, otherwise, then));
            quote!(!(#present))
        }
    }

    fn any_present<'e>(&self, elements: impl IntoIterator<Item = &'e Element>) -> TokenStream {
        let printer = &self.printer;
        let has_types = |slot| quote!(#printer.has_types(#slot));
        let tests = elements.into_iter().filter(|element| !element.is_directive(Directive::Ref)).flat_map(
            |element| match target(self.op, element) {
                _ if let Some(test) = directives::is_present(self.op, element, printer) => vec![test],
                Target::Items(Role::Region, slot) => vec![quote!(#printer.has_regions(#slot))],
                Target::Items(Role::Successor, slot) => {
                    vec![quote!(!#printer.field_successors(#slot).is_empty())]
                }
                Target::Items(_, slot) => vec![quote!(#printer.has_operands(#slot))],
                Target::Types(slot) => vec![has_types(slot)],
                Target::FunctionalType(inputs, results) => vec![has_types(inputs), has_types(results)],
                Target::Property(field) => {
                    let slot = field.index;
                    vec![quote!(#printer.has_property_at(#slot))]
                }
                Target::Other if element.children().is_empty() => Vec::new(),
                Target::Other => vec![self.any_present(element.children())],
            },
        );
        quote!(#(#tests)||*)
    }

    fn sequence(&self, elements: &[Element], output: &mut Output) {
        elements.iter().for_each(|element| self.element(element, output));
    }

    fn branch(&self, condition: TokenStream, then: &[Element], otherwise: &[Element], output: &mut Output) {
        let then = output.block(|output| self.sequence(then, output));
        let otherwise = output.block(|output| self.sequence(otherwise, output));
        output.statement(quote!(if #condition { #then } else { #otherwise }));
    }

    fn element(&self, element: &Element, output: &mut Output) {
        let Self { op, format, printer, beside_attributes, beside_properties } = self;
        if directives::print(op, format, element, printer, output) {
            return;
        }
        let is_qualified = element.is_directive(Directive::Qualified);
        match (&element.kind, target(op, element)) {
            (ElementKind::Literal(literal), _) => output.literal(literal),
            (ElementKind::Whitespace(whitespace), _) => output.whitespace(whitespace),
            (ElementKind::Group { then, otherwise }, _) => {
                self.branch(self.group_is_taken(then, otherwise), then, otherwise, output)
            }
            (ElementKind::OiList(clauses), _) => {
                clauses.iter().for_each(|clause| self.branch(self.any_present(clause), clause, &[], output));
            }
            (ElementKind::Custom(path, arguments), _) => {
                let spelled = |argument: &Element| {
                    if argument.is_directive(Directive::PropDict) {
                        beside_properties
                    } else {
                        beside_attributes
                    }
                };
                let arguments =
                    arguments.iter().map(|argument| custom_argument(op, argument, spelled(argument)));
                let call = directive_call(&op.core, (path, &element.place), "print", printer, arguments);
                output.field(quote!(#call;));
            }
            (ElementKind::Directive(Directive::AttrDict, _), _) => {
                output.self_spaced(quote!(#printer.attr_dict(#beside_attributes);))
            }
            (ElementKind::Directive(Directive::AttrDictWithKeyword, _), _) => {
                output.self_spaced(quote!(#printer.attr_dict_after("attributes", #beside_attributes);));
            }
            (ElementKind::Directive(Directive::PropDict, _), _) => {
                output.self_spaced(quote!(#printer.prop_dict(#beside_properties);))
            }
            (_, Target::Items(Role::Region, slot)) => output.field(quote!(#printer.regions(#slot);)),
            (_, Target::Items(Role::Successor, slot)) => output.field(quote!(#printer.successors(#slot);)),
            (_, Target::Items(_, slot)) => output.field(quote!(#printer.operands(#slot);)),
            (_, Target::Types(slot)) if is_qualified => {
                output.field(quote!(#printer.qualified_types_of(#slot);))
            }
            (_, Target::Types(slot)) => output.field(quote!(#printer.types_of(#slot);)),
            (_, Target::FunctionalType(inputs, results)) => {
                output.field(quote!(#printer.functional_type(#inputs, #results);))
            }
            (_, Target::Property(field)) if field.role == Role::Property => {
                let slot = field.index;
                let print =
                    |output: &mut Output| output.field(quote!(#printer.property_at(#slot, #is_qualified);));
                if field.count == Count::One || element.anchor.is_some() {
                    print(output);
                } else {
                    let print = output.block(print);
                    output.statement(quote!(if #printer.has_property_at(#slot) { #print }));
                }
            }
            _ => {}
        }
    }
}
