//! Attributes that dialects define, and those of dialects that are not registered.

use std::hash::Hash;

use super::AttributeData;
use crate::context::parameters::{Parameters, identified_by_name};
use crate::context::view::{attribute_view, project};
use crate::context::{Attribute, Context, StringAttr, Type};
use crate::definition::InterfaceModel;
use crate::text::{ParseResult, Parser, Printer};

/// A kind of attribute that a dialect adds.
#[derive(Debug)]
pub struct AttributeDefinition {
    /// The name with its dialect: `arith.fastmath`.
    pub name: &'static str,
    /// What the attribute is for.
    pub documentation: &'static str,
    /// How it is written, for the reference.
    pub syntax: &'static str,
    /// The names of the parameters.
    pub parameters: &'static [&'static str],
    /// The alias under which printed programs define it once, such as `#extern`.
    pub alias: Option<&'static str>,
    /// Reads the text after the name, such as `<fast>`, which may be empty.
    pub parse: fn(&mut Parser<'_>) -> ParseResult<Attribute>,
    /// Writes the text after the name.
    pub print: fn(Attribute, &mut Printer<'_>),
    /// Gives the attribute a type, which makes it a [`TypedAttr`](crate::TypedAttr).
    pub ty: Option<fn(Attribute, &Context) -> Type>,
    /// The interfaces that the declaration lists.
    pub interfaces: &'static [InterfaceModel],
    /// Only the macros make one, so it may gain fields.
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

identified_by_name!(AttributeDefinition);

impl Attribute {
    /// The attribute of a dialect's definition with the given parameters.
    pub fn from_parameters<P: Hash + Eq + Send + Sync + 'static>(
        cx: &Context,
        definition: &'static AttributeDefinition,
        parameters: P,
    ) -> Self {
        AttributeData::Dialect(definition, Parameters::new(parameters)).intern(cx)
    }

    /// The parameters of a dialect's attribute, if they are a `P`.
    pub fn parameters<P: 'static>(self, cx: &Context) -> Option<&P> {
        match self.data(cx) {
            AttributeData::Dialect(_, parameters) => parameters.get(),
            _ => None,
        }
    }

    /// The definition of a dialect's attribute.
    pub fn definition(self, cx: &Context) -> Option<&'static AttributeDefinition> {
        match self.data(cx) {
            AttributeData::Dialect(definition, _) => Some(definition),
            _ => None,
        }
    }
}

attribute_view! {
    /// An attribute of a dialect that is not registered, kept as text.
    OpaqueAttr, "an attribute of an unregistered dialect", AttributeData::Opaque { .. }
}

impl OpaqueAttr {
    /// The attribute `#dialect<body> : ty`. The type `none` is not written.
    pub fn new(cx: &Context, dialect: &str, body: &str, ty: impl Into<Type>) -> Self {
        let dialect = StringAttr::new(cx, dialect);
        let body = StringAttr::new(cx, body);
        Self(AttributeData::Opaque { dialect, body, ty: ty.into() }.intern(cx))
    }

    /// The dialect's name.
    pub fn dialect(self, cx: &Context) -> StringAttr {
        project!(self, cx, AttributeData::Opaque { dialect, .. } => *dialect)
    }

    /// The text after the dialect's name.
    pub fn body(self, cx: &Context) -> StringAttr {
        project!(self, cx, AttributeData::Opaque { body, .. } => *body)
    }
}
