//! Assembly formats: their tokens, their grammar, and the spacing of what they print.
//!
//! The grammar is that of MLIR's ODS. What a variable means is left to the macro that has the fields.

pub mod ambiguity;
mod grammar;
pub mod groups;
pub mod spacing;
mod tokens;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
pub use tokens::{FormatSource, Place};

use crate::support::{Core, is_keyword};

/// One piece of a format, with where it was written.
#[derive(Clone)]
pub struct Element {
    pub kind: ElementKind,
    pub place: Place,
    /// Where the `^` after it stands.
    pub anchor: Option<Place>,
}

#[derive(Clone)]
pub enum ElementKind {
    Literal(String),
    /// `" "`, `""` or `"\n"`.
    Whitespace(&'static str),
    /// `$name`, by the position of its field.
    Variable(usize),
    /// `{ expression }` among the arguments of a `custom`, or in a string, `"expression"`.
    Value(Box<syn::Expr>),
    Directive(Directive, Vec<Element>),
    Custom(syn::Path, Vec<Element>),
    OiList(Vec<Vec<Element>>),
    Group {
        then: Vec<Element>,
        otherwise: Vec<Element>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Directive {
    AttrDict,
    AttrDictWithKeyword,
    PropDict,
    Operands,
    Results,
    Regions,
    Successors,
    Params,
    Type,
    Qualified,
    Ref,
    FunctionalType,
    Struct,
    /// `$arguments = $operands`.
    Assign,
    Typed,
    ResultTypes,
    EnclosedTypes,
    Either,
    Subscripts,
    MapInputs,
    LooseMapInputs,
    BareMap,
    LeadingType,
    Keyword,
    Cases,
}

impl Element {
    pub fn is_directive(&self, wanted: Directive) -> bool {
        matches!(self.kind, ElementKind::Directive(directive, _) if directive == wanted)
    }

    /// The elements directly inside this one.
    pub fn children(&self) -> Vec<&Element> {
        match &self.kind {
            ElementKind::Directive(_, arguments) | ElementKind::Custom(_, arguments) => {
                arguments.iter().collect()
            }
            ElementKind::OiList(clauses) => clauses.iter().flatten().collect(),
            ElementKind::Group { then, otherwise } => then.iter().chain(otherwise).collect(),
            _ => Vec::new(),
        }
    }
}

/// The elements and all inside them, in the order of the text, but for those inside `ref(...)`.
pub fn flatten<'a>(elements: impl IntoIterator<Item = &'a Element>) -> Vec<&'a Element> {
    let with_children = |element: &'a Element| {
        let inside =
            if element.is_directive(Directive::Ref) { Vec::new() } else { flatten(element.children()) };
        std::iter::once(element).chain(inside)
    };
    elements.into_iter().flat_map(with_children).collect()
}

/// The first element that reads anything.
pub fn first_read(elements: &[Element]) -> Option<&Element> {
    elements.iter().find(|element| !matches!(element.kind, ElementKind::Whitespace(_)))
}

const PUNCTUATION: [(&str, &str); 19] = [
    ("(", "LParen"),
    (")", "RParen"),
    ("{", "LBrace"),
    ("}", "RBrace"),
    ("[", "LSquare"),
    ("]", "RSquare"),
    ("<", "Less"),
    (">", "Greater"),
    (",", "Comma"),
    (":", "Colon"),
    ("=", "Equal"),
    ("->", "Arrow"),
    ("+", "Plus"),
    ("-", "Minus"),
    ("*", "Star"),
    ("?", "Question"),
    ("|", "Bar"),
    ("/", "Slash"),
    ("...", "Ellipsis"),
];

fn is_literal(text: &str) -> bool {
    is_keyword(text) || PUNCTUATION.iter().any(|(punctuation, _)| *punctuation == text)
}

/// The parser's call of `action` (`at`, `eat` or `expect`) on a literal, without its receiver.
pub fn literal_call(core: &Core, action: &str, text: &str) -> TokenStream {
    let ident = |name: &str| Ident::new(name, Span::call_site());
    match PUNCTUATION.iter().find(|(punctuation, _)| *punctuation == text) {
        Some((_, token)) => {
            let method = ident(action);
            let token = ident(token);
            quote!(#method(#core::Token::#token))
        }
        None => {
            let method = ident(&format!("{action}_keyword"));
            quote!(#method(#text))
        }
    }
}

/// The call of a custom directive's `function`. Where that is absent, a stand-in with as many parameters
/// explains what to write.
pub fn directive_call(
    core: &Core,
    (path, place): (&syn::Path, &Place),
    function: &str,
    stream: &Ident,
    arguments: impl IntoIterator<Item = TokenStream>,
) -> TokenStream {
    const MOST_EXPLAINED: usize = 6;
    let function = Ident::new(function, place.span);
    let arguments = Vec::from_iter(arguments);
    let stand_in = (arguments.len() <= MOST_EXPLAINED).then(|| {
        let name = format_ident!("StandIn{}", arguments.len());
        quote!(#[allow(unused_imports)] use #core::__private::missing_hooks::directive::#function::#name as _;)
    });
    let call = quote_spanned!(place.span=> #path::#function(#stream, #(#arguments),*));
    quote!(({ #stand_in #call }))
}
