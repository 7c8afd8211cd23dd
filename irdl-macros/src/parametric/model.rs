//! The declaration of a type or an attribute, and how it is read from the struct.

use darling::util::Flag;
use darling::{FromAttributes, FromMeta};
use heck::ToLowerCamelCase;
use proc_macro2::{Ident, TokenStream};
use syn::ext::IdentExt;
use syn::{Fields, ItemStruct, LitStr, Path, Type, parse_quote_spanned};

use crate::errors::Errors;
use crate::format::{Directive, Element, ElementKind, FormatSource, flatten};
use crate::options::{self, Expression, Hook};
use crate::support::{Core, documentation, spelling};
use crate::written::{Count, unwrap};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Type,
    Attribute,
}

#[derive(FromMeta, Default)]
#[darling(default)]
pub struct Options {
    pub name: Option<LitStr>,
    pub alias: Option<LitStr>,
    pub format: Option<FormatSource>,
    #[darling(multiple)]
    pub also_parse: Vec<FormatSource>,
    pub parse: Option<Hook>,
    pub print: Option<Hook>,
    pub require: options::Listed<syn::Expr>,
    pub verify: Option<Hook>,
    pub implements: options::Listed<Path>,
    #[darling(rename = "crate")]
    pub core: Option<Path>,
}

#[derive(FromAttributes, Default)]
#[darling(attributes(irdl), default)]
pub struct ParameterOptions {
    pub name: Option<LitStr>,
    pub default: Option<Expression>,
    pub self_type: Flag,
}

pub struct Parameter {
    pub ident: Ident,
    pub documentation: String,
    pub declaration: String,
    pub count: Count,
    pub constraint: Type,
    pub options: ParameterOptions,
}

pub struct Format {
    pub source: FormatSource,
    pub elements: Vec<Element>,
}

pub struct Model {
    pub sort: Sort,
    pub core: Core,
    pub item: ItemStruct,
    pub options: Options,
    pub parameters: Vec<Parameter>,
    /// The syntax, and then the spellings that are only read. Those with mistakes are left out.
    pub formats: Vec<Format>,
}

impl Sort {
    pub fn noun(self) -> &'static str {
        if self == Self::Type { "type" } else { "attribute" }
    }

    pub fn sigil(self) -> char {
        if self == Self::Type { '!' } else { '#' }
    }
}

impl Parameter {
    pub fn name(&self) -> String {
        self.ident.unraw().to_string()
    }

    /// The key in a `struct` directive.
    pub fn text_name(&self) -> String {
        self.options.name.as_ref().map_or_else(|| self.name(), LitStr::value)
    }

    pub fn may_be_absent(&self) -> bool {
        self.count != Count::One || self.options.default.is_some()
    }
}

impl Model {
    pub fn self_type(&self) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.options.self_type.is_present())
    }

    /// The parameters that the elements spell, at any depth.
    pub fn spelled<'a>(&self, elements: impl IntoIterator<Item = &'a Element>) -> Vec<usize> {
        let own = |element: &Element| match element.kind {
            ElementKind::Variable(index) => vec![index],
            ElementKind::Directive(Directive::Params, _) => {
                (0..self.parameters.len()).filter(|&index| Some(index) != self.self_type()).collect()
            }
            _ => Vec::new(),
        };
        flatten(elements).into_iter().flat_map(own).collect()
    }
}

pub fn read(sort: Sort, options: TokenStream, item: ItemStruct, errors: &mut Errors) -> Model {
    let options: Options = options::read(options, errors);
    if let Fields::Unnamed(unnamed) = &item.fields {
        errors.on(unnamed, "parameters have names: write `{ element: AnyType, ... }`");
    }
    let mut parameters: Vec<Parameter> = Vec::new();
    for parameter in item.fields.iter().filter_map(|field| read_parameter(field, errors)).collect::<Vec<_>>()
    {
        if parameters.iter().any(|earlier| earlier.ident == parameter.ident) {
            errors.on(
                &parameter.ident,
                format!("there are two fields called `{}`: rename one", parameter.name()),
            );
        } else {
            parameters.push(parameter);
        }
    }
    let names: Vec<Vec<String>> = parameters
        .iter()
        .map(|parameter| {
            vec![parameter.name(), parameter.text_name(), parameter.name().to_lower_camel_case()]
        })
        .collect();
    let is_hand_written = options.parse.is_some() || options.print.is_some();
    let mut own = options.format.clone();
    if own.is_none() && !is_hand_written {
        own = implied_format(&item.ident, &parameters);
    }
    let mut formats = Vec::new();
    // A format would only repeat the mistake of a field that could not be read.
    if parameters.len() == item.fields.len() {
        for source in own.into_iter().chain(options.also_parse.clone()) {
            if let Some(elements) = source.parse(&names, errors) {
                formats.push(Format { elements, source });
            }
        }
    }
    Model { sort, core: Core::find(options.core.as_ref()), item, options, parameters, formats }
}

fn read_parameter(field: &syn::Field, errors: &mut Errors) -> Option<Parameter> {
    let (count, constraint) = match (unwrap(&field.ty, "Option"), unwrap(&field.ty, "Vec")) {
        (Some(inner), _) => (Count::Optional, inner),
        (_, Some(inner)) => (Count::Variadic, inner),
        _ => (Count::One, &field.ty),
    };
    let wrapper = ["Prop", "Operand", "Res"].into_iter().find_map(|wrapper| unwrap(constraint, wrapper));
    if let Some(inner) = wrapper {
        errors.on(constraint, format!("a parameter is just a constraint: write `{}`", spelling(inner)));
    }
    Some(Parameter {
        ident: field.ident.clone()?,
        documentation: documentation(&field.attrs),
        declaration: spelling(&field.ty),
        count,
        constraint: wrapper.unwrap_or(constraint).clone(),
        options: errors.take(ParameterOptions::from_attributes(&field.attrs)).unwrap_or_default(),
    })
}

/// `<a, b>`, which is left out if every parameter is.
fn implied_format(ident: &Ident, parameters: &[Parameter]) -> Option<FormatSource> {
    let spelled: Vec<_> =
        parameters.iter().filter(|parameter| !parameter.options.self_type.is_present()).collect();
    let span = ident.span();
    FormatSource::from_meta(&if spelled.is_empty() {
        parse_quote_spanned!(span=> format())
    } else if spelled.iter().all(|parameter| parameter.may_be_absent()) {
        parse_quote_spanned!(span=> format(("<" params^ ">")?))
    } else {
        parse_quote_spanned!(span=> format("<" params ">"))
    })
    .ok()
}
