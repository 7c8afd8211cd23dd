//! Types that dialects define, and those of dialects that are not registered.

use std::hash::Hash;

use super::TypeData;
use crate::context::parameters::{Parameters, identified_by_name};
use crate::context::view::{project, type_view};
use crate::context::{Context, StringAttr, Type};
use crate::definition::InterfaceModel;
use crate::text::{ParseResult, Parser, Printer};

/// A kind of type that a dialect adds.
#[derive(Debug)]
pub struct TypeDefinition {
    /// The name with its dialect: `stencil.temp`.
    pub name: &'static str,
    /// What the type is for.
    pub documentation: &'static str,
    /// How it is written, for the reference.
    pub syntax: &'static str,
    /// The names of the parameters.
    pub parameters: &'static [&'static str],
    /// The alias under which printed programs define it once, such as `!temp`.
    pub alias: Option<&'static str>,
    /// Reads the text after the name, such as `<4xf32>`, which may be empty.
    pub parse: fn(&mut Parser<'_>) -> ParseResult<Type>,
    /// Writes the text after the name.
    pub print: fn(Type, &mut Printer<'_>),
    /// The interfaces that the declaration lists.
    pub interfaces: &'static [InterfaceModel],
    /// Only the macros make one, so it may gain fields.
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

identified_by_name!(TypeDefinition);

impl Type {
    /// The type of a dialect's definition with the given parameters.
    pub fn from_parameters<P: Hash + Eq + Send + Sync + 'static>(
        cx: &Context,
        definition: &'static TypeDefinition,
        parameters: P,
    ) -> Self {
        TypeData::Dialect(definition, Parameters::new(parameters)).intern(cx)
    }

    /// The parameters of a dialect's type, if they are a `P`.
    pub fn parameters<P: 'static>(self, cx: &Context) -> Option<&P> {
        match self.data(cx) {
            TypeData::Dialect(_, parameters) => parameters.get(),
            _ => None,
        }
    }

    /// The definition of a dialect's type.
    pub fn definition(self, cx: &Context) -> Option<&'static TypeDefinition> {
        match self.data(cx) {
            TypeData::Dialect(definition, _) => Some(definition),
            _ => None,
        }
    }
}

type_view! {
    /// A type of a dialect that is not registered, kept as text.
    OpaqueType, "a type of an unregistered dialect", TypeData::Opaque { .. }
}

impl OpaqueType {
    /// The type `!dialect<body>`.
    pub fn new(cx: &Context, dialect: &str, body: &str) -> Self {
        Self(
            TypeData::Opaque { dialect: StringAttr::new(cx, dialect), body: StringAttr::new(cx, body) }
                .intern(cx),
        )
    }

    /// The dialect's name.
    pub fn dialect(self, cx: &Context) -> StringAttr {
        project!(self, cx, TypeData::Opaque { dialect, .. } => *dialect)
    }

    /// The text after the dialect's name.
    pub fn body(self, cx: &Context) -> StringAttr {
        project!(self, cx, TypeData::Opaque { body, .. } => *body)
    }
}
